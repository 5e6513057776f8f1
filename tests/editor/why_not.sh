#!/bin/bash
# The Why Not tool.
source "$(dirname "$0")/desktop.sh"

# The offer comes from a thread, and until then the keys do nothing.
takes_offer() {
    press "$1"
    settle
    enabled undo
}

# Asks about a step that is 108 px high, for a character with that own MOVEMENT.
edit_step() {
    edit_level - <<<'{"format": "ledgework-level", "version": 1, "kinds": {"guard": {}}, "layers": [{"items": [
        {"type": "polygon", "points": [[-300, 100], [300, 100], [300, 140], [-300, 140]]},
        {"type": "polygon", "points": [[50, -8], [300, -8], [300, 100], [50, 100]]},
        {"type": "character", "kind": "guard", "position": [-200, 100], "patrol": false,
         "movement": '"$1"'}]}]}'
    choose_tool why-not
    click_world -200 80
    click_world 150 -2
    point_world -100 100 # the place stays pinned
}

test_changes_the_kind_or_one_character() {
    edit_step '{}'
    eventually takes_offer Return
    save
    expect .kinds.guard.movement '{"jump_height":108}'

    run_command undo
    eventually disabled undo
    eventually takes_offer shift+Return
    save
    expect .kinds.guard.movement.jump_height null
    expect '.layers[0].items[2].movement' '{"jump_height":108}'
    quit
}

test_spares_the_kind_of_a_character_with_its_own_limit() {
    edit_step '{"jump_height": 30}'
    eventually takes_offer Return
    save
    expect .kinds.guard.movement.jump_height null
    expect '.layers[0].items[2].movement' '{"jump_height":108}'
    quit
}

run_test
