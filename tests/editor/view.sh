#!/bin/bash
# Tests of getting around, in the real window.
# Usage: view.sh EDITOR LEDGEWORK TEST
source "$(dirname "$0")/desktop.sh"

# Two blocks, far apart.
edit_wide_level() {
    edit_level - <<'END'
{"format": "ledgework-level", "version": 1, "layers": [{"name": "Ground", "items": [
  {"type": "polygon", "points": [[-20, -20], [20, -20], [20, 20], [-20, 20]]},
  {"type": "polygon", "points": [[4000, -20], [4040, -20], [4040, 20], [4000, 20]]}]}]}
END
}

test_switches_overlays_and_remembers_them() {
    edit_wide_level
    press g shift+r shift+c shift+o w
    eventually state_is game-frame true
    quit
    open_level "$level"
    for overlay in grid rulers collision painted-ground game-frame; do
        eventually state_is "$overlay" true
    done
    state_is minimap false || fail "the minimap shows unasked"
    quit
}

test_zooms_to_the_selection() {
    edit_wide_level
    disabled zoom-to-selection || fail "there is nothing to zoom to"
    click_world 0 0
    eventually enabled zoom-to-selection
    press shift+f
    eventually state_is zoom 4.0
    quit
}

# Without the inspector, the minimap is just above the bars at the window's lower right. The far
# block is at its right end.
click_reaches_the_far_block() {
    local WIDTH HEIGHT origin
    eval "$(xdotool getwindowgeometry --shell "$window" | grep -e WIDTH -e HEIGHT)"
    xdotool mousemove --window "$window" $((WIDTH - 40)) $((HEIGHT - 140)) click 1
    settle
    read -r _ origin _ <<<"$location"
    ((${origin%.*} < -2000))
}

test_pans_by_the_minimap() {
    edit_wide_level
    press shift+F9 shift+m
    eventually state_is minimap true
    eventually click_reaches_the_far_block
    quit
}

width_is() {
    xdotool getwindowgeometry --shell "$window" | grep --quiet --line-regexp "WIDTH=$1"
}

# The world's origin, at the middle of the canvas, lies right of X in the window.
origin_is_past() {
    look_at 0 0 1
    settle
    read -r _ origin _ <<<"$location"
    ((${origin%.*} > $1))
}

test_remembers_its_size_and_its_sidebars() {
    local before
    mkdir -p "$HOME/.config/ledgework"
    printf '[View]\nwindow-width=1440\nsidebar-width=440\ninspector-width=300\n' \
        >"$HOME/.config/ledgework/view.ini"
    edit_wide_level
    xdotool windowsize "$window" 1500 800
    eventually origin_is_past 830
    before=$origin
    quit
    open_level "$level"
    eventually width_is 1500
    eventually origin_is_past 830
    [[ $origin == "$before" ]] || fail "the canvas's middle went from $before to $origin"
    quit
}

test_comes_back_maximised() {
    start_editor
    xdotool mousemove --window "$window" 1214 28 click 1
    eventually width_is 1600
    eventually grep --quiet --no-messages maximized=1 "$HOME/.config/ledgework/view.ini"
    quit
    start_editor
    eventually width_is 1600
    xdotool mousemove --window "$window" 1539 23 click 1
    eventually width_is 1280
    quit
}

run_test
