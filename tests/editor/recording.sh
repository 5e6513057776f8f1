#!/bin/bash
# Recording GIFs.
# Usage: recording.sh EDITOR LEDGEWORK TEST
source "$(dirname "$0")/desktop.sh"

# A floor, and a guard with this PATROL.
edit_yard() {
    cat >"$scratch/yard.ldg.json" <<END
{"format": "ledgework-level", "version": 1, "kinds": {"guard": {}},
 "layers": [{"items": [
  {"type": "polygon", "points": [[-80, 100], [80, 100], [80, 140], [-80, 140]]},
  {"type": "marker", "name": "west", "position": [-60, 90]},
  {"type": "character", "name": "<ada>", "kind": "guard", "position": [0, 100] $1}]}]}
END
    [[ -z $1 ]] || "$ledgework" patrol "$scratch/yard.ldg.json"
    edit_level "$scratch/yard.ldg.json"
}

open_dialog() {
    run_command record
    eventually in_front 'Record a GIF'
}

# Records to FILE with what the dialog shows, and waits for it to close.
record_to() {
    activate_with_path record-to "$1"
    eventually test -s "$1"
    eventually in_front "$(basename "$level")"
}

test_records_a_lap() {
    edit_yard ', "patrol": {"via": ["west"]}'
    open_dialog
    record_to "$scratch/window.gif"
    "$ledgework" render "$scratch/yard.ldg.json" "$scratch/command.gif"
    cmp "$scratch/window.gif" "$scratch/command.gif" || fail "the command records another GIF"
    quit
}

# Types the number of SECONDS of the canvas to record.
choose_seconds() {
    press alt+e ctrl+a
    xdotool type "$1"
    press Tab
    settle
}

test_records_the_canvas() {
    edit_yard ''
    open_dialog
    choose_seconds 1
    record_to "$scratch/out.gif"
    local width height
    read -r width height < <(od -An -tu2 -j6 -N4 --endian=little "$scratch/out.gif")
    ((width <= 960 && height <= 540 && (width == 960 || height == 540))) || fail "it is $width by $height"
    quit
}

test_cancels_a_recording() {
    edit_yard ''
    echo old >"$scratch/out.gif"
    open_dialog
    choose_seconds 500
    activate_with_path record-to "$scratch/out.gif"
    settle
    answer 'Record a GIF' Escape "$(basename "$level")"
    quit
    [[ $(<"$scratch/out.gif") == old ]] || fail "the old file is gone"
}

test_reports_a_failed_recording() {
    edit_yard ''
    open_dialog
    choose_seconds 1
    activate_with_path record-to "$scratch/nowhere/out.gif"
    answer 'Could Not Record' Return 'Record a GIF'
    record_to "$scratch/out.gif"
    quit
}

run_test
