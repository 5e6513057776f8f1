#!/bin/bash
# The layers panel and the list of items.
source "$(dirname "$0")/desktop.sh"

# Columns of the sidebar, in the window.
name=120 eye=252 lock=279

edit_yard() {
    edit_level <<'END'
{"format": "ledgework-level", "version": 1, "models": {"crate": {"size": [40, 40]}}, "layers": [
  {"name": "Back", "items": [
    {"type": "object", "model": "crate", "name": "far", "position": [5000, 3000], "hidden": true},
    {"type": "object", "model": "crate", "name": "left", "position": [-100, 0]},
    {"type": "object", "model": "crate", "name": "right", "position": [100, 0]}]},
  {"name": "Front"}]}
END
}

point_in_window() {
    settle
    xdotool mousemove --window "$window" "$1" "$2"
}

# In a COLUMN, at the Nth row from the top, counted from 0.
point_at_layer() {
    point_in_window "$1" $((137 + 28 * $2))
}

point_at_item() {
    point_in_window "$1" $((356 + 28 * $2))
}

hold_layer() {
    point_at_layer $name "$1"
    xdotool mousedown 1
    point_at_layer $((name + 5)) "$2"
    point_at_layer $name "$2"
}

type_text() {
    settle
    xdotool type "$1"
    press "${2:-Return}"
}

test_adds_renames_and_reorders_layers() {
    edit_yard
    press ctrl+shift+n F2
    type_text '<b>Mist'
    point_at_layer $name 0
    xdotool click --repeat 2 --delay 20 1
    type_text Trees
    press F2
    type_text Wrong Escape
    save
    expect '[.layers[].name]' '["Back","<b>Mist","Trees"]'

    hold_layer 2 0
    let_go
    hold_layer 1 2
    press Escape
    let_go
    press alt+Up
    run_command duplicate-layer
    point_at_layer $name 3
    xdotool click 1
    run_command delete-layer
    save
    expect '[.layers[].name]' '["Back","Trees","Trees 2"]'

    point_at_layer $name 0
    xdotool click 1
    press F2
    type_text Bushes alt+Down
    save
    expect '[.layers[].name]' '["Back","Bushes","Trees"]'
    quit
}

test_hides_locks_and_fades_a_layer() {
    edit_yard
    point_at_layer $eye 0
    xdotool click 1
    point_at_layer $lock 0
    xdotool click 1
    point_in_window $lock 105
    xdotool click 1
    settle
    press ctrl+a
    type_text 40
    press Escape
    save
    expect '[.layers[] | [.visible, .locked, .opacity]]' '[[null,null,0.4],[false,true,null]]'
    quit
}

test_counts_every_quick_click_on_an_eye() {
    edit_yard
    point_at_layer $eye 0
    xdotool click --repeat 2 --delay 20 1
    xdotool mousedown 1 mousemove_relative 0 9 mousemove_relative 0 9 mouseup 1 # one that slides
    point_at_layer $lock 1
    xdotool click --repeat 3 --delay 20 1
    point_at_item $eye 0
    xdotool click --repeat 3 --delay 20 1
    save
    expect '[.layers[] | [.visible, .locked]]' '[[null,true],[false,null]]'
    expect '[.layers[0].items[].hidden]' '[true,null,true]'
    quit
}

# The world's origin is far to the left of the window.
shows_far_away() {
    settle
    local x
    read -r _ x _ <<<"$location"
    ((${x%.*} < -4000))
}

test_finds_frees_and_moves_items() {
    edit_yard
    press ctrl+f
    type_text hidden
    eventually shows_far_away
    point_at_item $eye 0
    xdotool click 1
    press ctrl+f Escape

    point_at_item $name 0
    xdotool click 1
    point_at_item $name 2
    holding ctrl xdotool click 1
    press alt+Page_Up ctrl+alt+m
    save
    expect '[.layers[] | [.items[].name]]' '[["left"],["far","right"]]'
    expect '[.layers[].items[].hidden]' '[null,null,null]'
    quit
}

run_test
