#!/bin/bash
# The timeline, and the overlays of sight and coverage.
# Usage: timeline.sh EDITOR LEDGEWORK TEST
source "$(dirname "$0")/desktop.sh"

# A floor at y = 100 with a wall from x = 100 to 120, and a guard at x = 0 with this PATROL.
edit_yard() {
    cat >"$scratch/yard.ldg.json" <<END
{"format": "ledgework-level", "version": 1, "kinds": {"guard": {"sight": {"range": 250, "angle": 90}}},
 "layers": [{"items": [
  {"type": "polygon", "points": [[-300, 100], [300, 100], [300, 140], [-300, 140]]},
  {"type": "polygon", "points": [[100, -100], [120, -100], [120, 100], [100, 100]]},
  {"type": "marker", "name": "west", "position": [-250, 90]},
  {"type": "character", "name": "ada", "kind": "guard", "position": [0, 100], "patrol": $1}]}]}
END
    "$ledgework" patrol "$scratch/yard.ldg.json"
    edit_level "$scratch/yard.ldg.json"
    run_command tick 'int64 0'
}

tick() {
    state tick | cut -d ' ' -f 2
}

tick_is() {
    local comparison
    comparison="$(tick) $1"
    ((comparison))
}

test_steps_and_changes_speed() {
    edit_yard '{"via": ["west"]}'
    press period period period comma
    settle
    tick_is '== 2' || fail "it is at tick $(tick)"
    press greater greater less
    settle
    state_is speed 2.0 || fail "its speed is $(state speed)"
    press space
    eventually state_is play true
    press period
    eventually state_is play false
    press Home
    eventually disabled step-back
    quit
}

# X is from the window's middle, and Y from the timeline's rail.
point_at_timeline() {
    local HEIGHT
    eval "$(xdotool getwindowgeometry --shell "$window" | grep HEIGHT)"
    xdotool mousemove --window "$window" $((640 + $1)) $((HEIGHT - 89 + $2))
}

# Drags along the times, under the marks, to X.
scrub_to() {
    point_at_timeline "$1" 14
    settle
}

test_scrubs_and_goes_to_marks() {
    local early late stop
    edit_yard '{"via": ["west"], "offset": 1}'
    disabled skip-forward || fail "there are marks, though nobody is watched"
    scrub_to -200
    xdotool mousedown 1
    eventually tick_is '> 0'
    early=$(tick)
    scrub_to 200
    let_go
    eventually tick_is "> 3 * $early"
    late=$(tick)

    click_world 0 80
    eventually enabled skip-forward
    press Home ctrl+period
    settle
    stop=$(tick)
    press ctrl+period
    eventually tick_is "> $stop"
    press ctrl+comma
    eventually tick_is "== $stop"

    # A click a little way into the stop goes to its start.
    press Home
    eventually tick_is '== 0'
    point_at_timeline $((-200 + 400 * (stop - early) / (late - early) + 5)) 0
    xdotool click 1
    eventually tick_is "== $stop"
    quit
}

# It is 0 while the canvas waits to be drawn again.
has_sampled() {
    call Activate sample "[<@(dd) ($1, $2)>]" '{}' >/dev/null
    color=$(state sample | sed 's/.* //')
    [[ $color != '0)' ]]
}

# The canvas at X, Y looks as it does far over the level.
is_plain() {
    eventually has_sampled 0 -265
    local plain=$color
    eventually has_sampled "$1" "$2"
    [[ $color == "$plain" ]]
}

test_shows_sight_up_to_a_wall() {
    edit_yard false
    look_at 0 -50 1
    eventually not is_plain 80 40
    is_plain 150 40 || fail "it sees through the wall"
    is_plain -80 40 || fail "it sees behind itself"
    click_world 110 -50
    press Delete
    eventually not is_plain 150 40
    press shift+v
    eventually is_plain 80 40
    save
    quit
}

test_shows_coverage_and_follows_an_edit() {
    edit_yard false
    look_at 0 -50 1
    press shift+v shift+b
    eventually not is_plain 150 40
    eventually is_plain 80 40
    click_world 110 -50
    press Delete
    eventually is_plain 150 40
    not is_plain -80 40 || fail "it sees behind itself"
    press shift+b
    eventually is_plain -80 40
    save
    quit
}

run_test
