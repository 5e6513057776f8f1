#!/bin/bash
# The reach overlay in the real window.
source "$(dirname "$0")/desktop.sh"

# Of LdgVerdict.
NONE=0 OUT=1 ONE_WAY=3 RETURNS=5 BOTH=6 ONLY_SECOND=7 ONLY_FIRST=8

# A shelf is 140 px over the floor, and a pit 120 px under it. The guard jumps 96 px. The frog jumps
# 150 px, and dares no fall as deep as the pit.
edit_yard() {
    edit_level - <<'END'
{"format": "ledgework-level", "version": 1,
 "kinds": {"guard": {}, "frog": {"movement": {"jump_height": 150, "max_fall": 100}}},
 "layers": [{"name": "Ground", "items": [
  {"type": "polygon", "points": [[-300, 60], [100, 60], [100, 200], [-300, 200]]},
  {"type": "polygon", "points": [[100, 180], [300, 180], [300, 200], [100, 200]]},
  {"type": "polygon", "points": [[-280, -80], [-120, -80], [-120, -40], [-280, -40]]},
  {"type": "character", "name": "Ada", "kind": "guard", "position": [0, 60]}]}]}
END
}

# The ground at X, Y has that VERDICT.
shows() {
    call Activate judge "[<@(dd) ($1, $2)>]" '{}' >/dev/null
    state_is judge "$3"
}

watch_ada() {
    edit_yard
    shows 50 60 $NONE || fail "a reach shows unasked"
    click_world 0 40
    eventually shows 50 60 $RETURNS
}

test_follows_a_drag_and_an_undo() {
    watch_ada
    shows 200 180 $ONE_WAY || fail "the pit has a way back"
    shows -200 -80 $OUT || fail "the shelf is in reach"
    click_world -200 -60
    hold_world -200 -60 -200 -30 -200 -10
    eventually shows -200 -30 $RETURNS
    let_go
    run_command undo
    eventually shows -200 -80 $OUT
    press shift+a
    eventually shows 50 60 $NONE
    press shift+a
    eventually shows 50 60 $RETURNS
    press shift+l
    eventually state_is reach-links true
    quit
}

test_compares_two_kinds() {
    watch_ada
    press shift+k
    eventually shows 50 60 $BOTH
    shows 200 180 $ONLY_FIRST || fail "the pit is not the guard's alone"
    shows -200 -80 $ONLY_SECOND || fail "the shelf is not the frog's alone"
    press shift+k
    eventually shows 50 60 $RETURNS
    quit
}

# Presses ever lower in the form's second column, until that is on the slider of the highest jump.
holds_a_slider() {
    let_go
    y=$((y + 6))
    xdotool mousemove --window "$form" 690 "$y" mousedown 1
    settle
    settle
    shows -200 -80 $RETURNS
}

test_follows_a_slider() {
    watch_ada
    press shift+h
    eventually in_front Kinds
    local form y=350
    form=$(xdotool getactivewindow)
    eventually holds_a_slider
    disabled undo || fail "a drag that goes on is a step already"
    xdotool mousemove --window "$form" 480 "$y"
    eventually shows -200 -80 $OUT
    xdotool mousemove --window "$form" 900 "$y"
    let_go
    eventually enabled undo
    save
    expect .kinds.guard.movement.jump_height 300
    run_command undo
    eventually disabled undo
    save
    expect .kinds.guard.movement.jump_height null
    press Escape
    eventually in_front level.ldg.json
    quit
}

run_test
