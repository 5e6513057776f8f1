#!/bin/bash
# The panel of receivers, and what the inspector shows of them.
source "$(dirname "$0")/desktop.sh"

# With these members at the top of the level.
edit_hill() {
    edit_level <<END
{"format": "ledgework-level", "version": 1, $1, "layers": [{"items": [
  {"type": "polygon", "name": "hill", "points": [[-300, 50], [0, 50], [0, 200], [-300, 200]],
   "receives": ["snow"], "paint": [{"receiver": "mud", "points": [[-100, 50]], "radius": 30}]},
  {"type": "polygon", "points": [[0, 50], [300, 50], [300, 200], [0, 200]]}]}]}
END
    press F4
}

own='"receivers": {"snow": {}, "mud": {}}'
items='.layers[0].items'

# At X, Y from the window's top left corner.
click_window() {
    settle
    xdotool mousemove --window "$window" "$1" "$2" click 1
}

click_row() {
    click_window 120 $((137 + 28 * $1))
}

type_text() {
    settle
    xdotool type -- "$1"
}

# Over the text of the form's field at that Y.
type_at() {
    click_window 180 "$1"
    press ctrl+a
    type_text "$2"
}

test_adds_snow_with_its_pictures() {
    edit_empty_level
    press F4
    settle
    press Return
    eventually enabled delete-receiver
    run_command rename-receiver
    type_text '<b>drift'
    press Return
    save
    expect '.receivers | map_values(.left)' '{"<b>drift":"ready-made/snow-left.png"}'
    test -s "$scratch/ready-made/snow-left.png"
    eventually state_is findings "''"
    quit
}

test_gives_what_is_typed_to_the_receiver_it_was_typed_for() {
    edit_hill "$own"
    type_at 390 crunch
    click_row 1
    type_at 504 0.25
    press Return
    run_command lock-receiver
    save
    expect .receivers '{"snow":{"material":"crunch"},"mud":{"intensity":0.25,"locked":true}}'
    run_command undo
    run_command undo
    save
    expect .receivers '{"snow":{"material":"crunch"},"mud":{}}'
    quit
}

test_deletes_one_that_is_in_use_and_undoes_that() {
    edit_hill "$own"
    save
    cp "$level" "$scratch/before"
    run_command delete-receiver
    save
    expect "[.receivers, ${items}[0].receives, ${items}[0].paint[0].receiver]" '[{"mud":{}},null,"mud"]'
    run_command undo
    save
    cmp "$level" "$scratch/before"
    # Mud became the current one, and stays so although it has moved.
    run_command hide-receiver
    save
    expect .receivers '{"snow":{},"mud":{"hidden":true}}'
    quit
}

test_overrides_a_librarys_tint_in_this_level() {
    echo '{"format": "ledgework-level", "version": 1,
           "receivers": {"snow": {"tint": "#102030"}, "mud": {}}}' >"$scratch/cast.ldg.json"
    cp "$scratch/cast.ldg.json" "$scratch/before"
    edit_hill '"libraries": ["cast.ldg.json"]'
    type_at 535 '#ff0000'
    press Return
    save
    expect .receivers.snow.override '{"tint":"#ff0000"}'
    click_window 284 539
    save
    expect '.receivers.snow | [.tint, .override]' '["#102030",null]'
    cmp "$scratch/cast.ldg.json" "$scratch/before"
    quit
}

test_clears_paint_in_the_inspector() {
    edit_hill "$own"
    click_row 1
    run_command select-receiver-users
    click_window 1228 503
    click_window 1117 503
    save
    expect "${items}[0] | [.receives, .paint]" '[["snow","mud"],null]'
    quit
}

run_test
