#!/bin/bash
# Marking footsteps in the form for kinds.
source "$(dirname "$0")/desktop.sh"

footsteps='.kinds.guard.animation.footsteps'

# A guard whose walk has four frames and no footsteps paces on snow. Its feet are furthest apart in
# the second frame.
edit_guard() {
    echo "<svg xmlns='http://www.w3.org/2000/svg' width='80' height='20'><path
        d='M8 0h4v20H8zM28 0h4v16h7v4H21v-4h7zM48 0h4v20h-4zM68 0h4v16h6v4H62v-4h6z'/></svg>" \
        >"$scratch/guard.svg"
    jq --null-input '{
        frames: [range(4) | {filename: "\(.)", duration: 100, frame: {x: (. * 20), y: 0, w: 20, h: 20}}],
        meta: {image: "guard.svg", frameTags: [{name: "idle", from: 0, to: 0}, {name: "go", from: 0, to: 3}]}}' \
        >"$scratch/guard.json"
    cat >"$scratch/typed.ldg.json" <<EOF
{"format": "ledgework-level", "version": 1, "receivers": {"snow": {}},
 "kinds": {"guard": {"animation": {"file": "guard.json", "movements": {"walk": "go"}}}},
 "layers": [{"items": [
  {"type": "polygon", "points": [[-300, 100], [300, 100], [300, 200], [-300, 200]], "receives": ["snow"]},
  {"type": "character", "kind": "guard", "position": [-250, 100], "patrol": {"style": "pace"}}]}]}
EOF
    "$ledgework" patrol "$scratch/typed.ldg.json" -o "$scratch/paced.ldg.json" >/dev/null
    edit_level "$scratch/paced.ldg.json"
}

in_form() {
    run_command kinds
    eventually in_front Kinds
    form=$(xdotool getactivewindow)
    press alt+n
    settle
    "$@"
    settle
    press Escape
    eventually not in_front Kinds
    save
}

click_form() {
    xdotool mousemove --window "$form" "$1" "$2" click 1
}

# A button that a key presses acts a moment later, and not at all if its window closes first.
propose() {
    press alt+o
    eventually enabled undo
}

count_prints() {
    "$ledgework" prints "$level" --tick 240 --json | jq '.prints | length'
}

test_proposes_footsteps_and_marks_a_frame() {
    edit_guard
    (($(count_prints) == 0)) || fail 'it left prints without footsteps'
    in_form propose
    expect "$footsteps" '{"go":{"left":[0.25],"right":[0.75]}}'
    (($(count_prints) > 0)) || fail 'its footsteps left no prints'
    in_form click_form 526 503
    expect "$footsteps" '{"go":{"left":[0.25],"right":[0,0.75]}}'
    run_command undo
    run_command undo
    save
    expect "$footsteps" null
}

run_test
