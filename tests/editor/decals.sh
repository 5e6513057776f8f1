#!/bin/bash
# The Decal tool, and decals under the Select tool.
source "$(dirname "$0")/desktop.sh"

decals='[.layers[0].items[] | select(.type == "decal") | .position //= [0, 0]]'

# Two blocks, with a gap between them.
edit_ground() {
    edit_level <<<'{"format": "ledgework-level", "version": 1, "layers": [{"items": [
        {"type": "polygon", "id": "000000a1", "points": [[-300, 0], [0, 0], [0, 150], [-300, 150]]},
        {"type": "polygon", "id": "000000b2", "points": [[100, 0], [300, 0], [300, 150], [100, 150]]}]}]}'
    choose_tool decal
}

test_stamps_brushes_and_rubs_out() {
    edit_ground
    click_world -100 -150
    xdotool key bracketright e
    click_world -200 100
    save
    expect "$decals | map([.model, .on, .position, .rotation])" '[["moss","000000a1",[-200,100],15]]'
    [[ -f $scratch/ready-made/moss.png ]] || fail "the picture was not saved beside the level"

    drag_world -280 10 280 10
    save
    expect "$decals | [length > 10, (map(.on) | unique)]" '[true,["000000a1","000000b2"]]'
    expect "$decals | [map(.rotation), map(.scale), map(.tint)] | map(unique | length > 5)" \
        '[true,true,true]'
    holding alt drag_world 90 10 300 10
    save
    expect "$decals | map(.on) | unique" '["000000a1"]'

    run_command undo
    run_command undo
    save
    expect "$decals | length" 1
    run_command undo
    save
    expect "[$decals, .models]" '[[],{}]'
    quit
}

test_follow_their_host_and_come_after_it_in_a_click() {
    edit_ground
    click_world -200 100
    choose_tool select
    run_command select-none
    holding ctrl drag_world -200 100 -200 0
    save
    expect "[.layers[0].items[].position]" '[[0,-100],null,[-200,0]]'

    click_world -198 2
    holding ctrl drag_world -200 0 200 50
    save
    expect "$decals | map([.on, .position])" '[["000000b2",[200,50]]]'

    click_world 120 130
    run_command delete
    save
    expect "[.layers[0].items[].id]" '["000000a1"]'
    run_command undo
    save
    expect "$decals | length" 1
    quit
}

run_test
