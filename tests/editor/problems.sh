#!/bin/bash
# The list of problems, and repairing a patrol.
source "$(dirname "$0")/desktop.sh"

# Ada walks a floor at y = 100 by way of three markers, under a crate. The key is needed, at KEY_Y.
edit_yard() {
    cat >"$scratch/yard.ldg.json" <<END
{"format": "ledgework-level", "version": 1, "kinds": {"guard": {}}, "layers": [{"items": [
  {"type": "polygon", "points": [[-300, 100], [300, 100], [300, 200], [-300, 200]]},
  {"type": "polygon", "points": [[100, -200], [140, -200], [140, -160], [100, -160]]},
  {"type": "marker", "name": "a", "position": [-50, 90]},
  {"type": "marker", "name": "b", "position": [250, 90]},
  {"type": "marker", "name": "c", "position": [-20, 90]},
  {"type": "marker", "name": "key", "position": [-150, $1], "needed_by": ["<i>ada"]},
  {"type": "character", "name": "<i>ada", "kind": "guard", "position": [-250, 100],
   "patrol": {"via": ["a", "b", "c"], "lap": 5}}]}]}
END
    "$ledgework" patrol "$scratch/yard.ldg.json" >/dev/null
    edit_level "$scratch/yard.ldg.json"
}

# At X, Y from the window's top left corner.
click_sidebar() {
    settle
    xdotool mousemove --window "$window" "$1" "$2" click 1
}

show_list() {
    press F7
    eventually state_is problems true
}

# The origin of the world is no longer there on the screen.
has_left() {
    settle
    [[ ${location#* } != "$1" ]]
}

legs='[.layers[0].items[6].patrol.legs[]]'

test_breaks_a_patrol_by_a_drag_and_repairs_it() {
    edit_yard 90
    eventually state_is findings "''"
    local sound origin
    sound=$(query "$legs")

    hold_world 120 -180 120 0 120 80
    eventually state_is findings "'stale-patrol ...'"
    point_world 120 -100
    eventually state_is findings "'...'"
    point_world 120 80
    let_go
    save
    expect "$legs" "$sound"
    eventually state_is findings "'stale-patrol'"

    show_list
    settle
    origin=${location#* }
    click_sidebar 100 185
    eventually enabled vary-selected
    eventually has_left "$origin"
    click_sidebar 260 148
    eventually state_is findings "''"
    save
    "$ledgework" check "$level" >/dev/null
    expect "[$legs, $sound] | transpose | map(.[0] == .[1])" '[true,false,false,true]'

    run_command undo
    eventually state_is findings "'stale-patrol'"
    save
    expect "$legs" "$sound"
    quit
}

test_lists_a_marker_out_of_reach_until_it_is_moved() {
    edit_yard -150
    eventually state_is findings "'unreachable'"
    press F9
    eventually state_is sidebar false
    show_list
    state_is sidebar true
    click_sidebar 100 185
    eventually enabled delete
    look_at 0 0 1
    drag_world -150 -150 -150 -50 -150 50
    eventually state_is findings "''"
    press F7
    eventually state_is problems false
    save
    quit
}

run_test
