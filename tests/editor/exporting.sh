#!/bin/bash
# Exporting for a game.
# Usage: exporting.sh EDITOR LEDGEWORK TEST
source "$(dirname "$0")/desktop.sh"

exported=$scratch/export/level.ldg
title=level.ldg.json

# A floor with a guard who has a lap, and a crate beside the floor.
edit_yard() {
    cat >"$scratch/yard.ldg.json" <<END
{"format": "ledgework-level", "version": 1, "kinds": {"guard": {}},
 "models": {"crate": {"size": [40, 40]}},
 "layers": [{"items": [
  {"type": "polygon", "points": [[-150, 100], [150, 100], [150, 140], [-150, 140]]},
  {"type": "object", "model": "crate", "position": [250, -100]},
  {"type": "character", "name": "<ada>", "kind": "guard", "position": [0, 100]}]}]}
END
    "$ledgework" patrol "$scratch/yard.ldg.json"
    edit_level "$scratch/yard.ldg.json"
}

block_the_patrol() {
    drag_world 250 -100 200 0 60 80
    eventually in_front "• $title"
}

open_dialog() {
    press ctrl+shift+e
    eventually in_front 'Export for a Game'
}

type_folder() {
    press alt+f ctrl+a
    xdotool type "$1"
}

finish_exports() {
    settle
    eventually disabled cancel-export
}

export_on_every_save() {
    open_dialog
    press alt+s
    answer 'Export for a Game' alt+e "$title"
    eventually test -s "$exported"
    finish_exports
    state_is export-on-save true || fail "it does not export on saving"
}

matches_the_saved_level() {
    "$ledgework" export "$level" "$scratch/command" "$@" >/dev/null
    diff -r "$scratch/export" "$scratch/command"
}

test_exports_what_the_command_does() {
    edit_yard
    open_dialog
    type_folder .
    press Return
    settle
    in_front 'Export for a Game' || fail "it took the level's own folder"
    type_folder export
    press alt+p
    answer 'Export for a Game' alt+e "$title"
    finish_exports
    matches_the_saved_level --paths
    rm -r "$scratch/export"
    press ctrl+alt+e
    finish_exports
    matches_the_saved_level --paths
    rm -r "$scratch/export"
    open_dialog
    answer 'Export for a Game' Return "$title"
    finish_exports
    matches_the_saved_level --paths
    quit
}

test_exports_on_every_save_and_before_closing() {
    edit_yard
    export_on_every_save
    quit
    edit_level - <"$scratch/yard.ldg.json"
    state_is export-on-save true || fail "the setting is forgotten"
    drag_world 250 -100 250 -150 250 -180
    eventually in_front "• $title"
    press ctrl+q
    eventually in_front 'Save Changes?'
    press alt+s
    expect_exit
    expect '.layers[0].items[1].position[1] < -150' true
    matches_the_saved_level
}

test_offers_to_repair_a_stale_patrol() {
    edit_yard
    export_on_every_save
    cp "$exported" "$scratch/before.ldg"
    block_the_patrol
    save
    finish_exports
    eventually in_front "$title"
    cmp "$exported" "$scratch/before.ldg" || fail "a save exported a stale patrol"

    run_command export-again
    answer 'Repair Patrols First?' alt+e "$title"
    finish_exports
    matches_the_saved_level --force

    run_command export-again
    answer 'Repair Patrols First?' alt+r "• $title"
    eventually "$ledgework" check "$exported"
    save
    quit
}

test_exports_an_untitled_level_and_reports_a_failure() {
    start_editor
    run_command new
    eventually in_front 'Untitled Level'
    mkdir "$scratch/game"
    echo mine >"$scratch/game/level.ldg"
    run_command export-again
    eventually in_front 'Export for a Game'
    type_folder "$scratch/game"
    press Return
    answer 'Could Not Export' Return 'Untitled Level'
    [[ $(<"$scratch/game/level.ldg") == mine ]] || fail "the user's file is gone"
    rm "$scratch/game/level.ldg"
    run_command export-again
    finish_exports
    "$ledgework" info "$scratch/game/level.ldg"
    quit
}

run_test
