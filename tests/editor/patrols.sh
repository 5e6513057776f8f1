#!/bin/bash
# The Patrol tool and the patrol panel. A tweak's lap comes from a thread, so these save until the
# file has it.
source "$(dirname "$0")/desktop.sh"

guard='.layers[0].items[] | select(.name == "ada")'
stops="[$guard | .patrol.legs[].from[0] | round]"
pins="[$guard | .patrol.stops[]? | (.at? // .)[0] | round]"
jumps="[$guard | .patrol.legs[].steps[] | select(.do == \"jump\")] | length"

# A floor at y = 100, a ledge that a jump gets onto, and a shelf that none does. The guard starts at
# x = -250, with a lap for these further KEYS of its patrol.
edit_yard() {
    cat >"$scratch/yard.ldg.json" <<END
{"format": "ledgework-level", "version": 1, "kinds": {"guard": {}}, "layers": [{"items": [
  {"type": "polygon", "points": [[-300, 100], [300, 100], [300, 140], [-300, 140]]},
  {"type": "polygon", "collision": "one-way", "points": [[100, 40], [220, 40], [220, 50], [100, 50]]},
  {"type": "polygon", "points": [[-150, -120], [-50, -120], [-50, -110], [-150, -110]]},
  {"type": "character", "name": "ada", "kind": "guard", "position": [-250, 100], "patrol": {$1}}]}]}
END
    "$ledgework" patrol "$scratch/yard.ldg.json" >/dev/null
    edit_level "$scratch/yard.ldg.json"
    run_command rewind
    double_click_world -250 80
    eventually state_is tool "'patrol'"
}

# With only the stops that are pinned at these places on the floor.
edit_beat() {
    local place list=
    for place; do
        list+="${list:+, }{\"at\": [$place, 100], \"wait\": 1}"
    done
    edit_yard "\"style\": \"sentry\", \"stops\": [$list]"
}

# One undo gives the level as it was opened, and leaves nothing to undo.
expect_one_step() {
    run_command undo
    eventually disabled undo
    save
    cmp "$scratch/yard.ldg.json" "$level"
}

expect_lap_plays() {
    "$ledgework" trace "$level" --character ada >/dev/null
}

test_drags_a_stop_and_undoes_it() {
    edit_beat -100 50
    hold_world 50 100 100 60 250 90
    press Escape
    let_go
    drag_world 50 100 100 60 160 30
    eventually saves "$pins" '[-100,160]'
    expect "$guard | .patrol.stops[1].at[1]" 40
    expect "$jumps > 0" true
    expect_lap_plays
    expect_one_step
    quit
}

test_snaps_a_stop_to_what_it_can_reach() {
    edit_beat 50
    drag_world 50 100 0 0 -100 -120
    eventually not saves "$pins" '[50]'
    expect "$guard | .patrol.stops[0].at[1] > 0" true
    expect_lap_plays
    quit
}

test_adds_pins_and_deletes_stops() {
    edit_beat 50
    double_click_world -100 100
    eventually saves "$pins" '[-100,50]'
    drag_world -180 100 -180 60 260 100
    eventually saves "$pins" '[260,-100,50]'
    click_world -100 100
    press Delete Delete
    eventually saves "$pins" '[260,50]'
    click_world 50 100
    press shift+Left
    eventually saves "$pins" '[260,40]'
    press shift+p
    eventually saves "$pins" '[260]'
    expect_lap_plays
    quit
}

# Where the guard is highest in its lap.
find_apex() {
    "$ledgework" trace "$level" --character ada |
        awk -F, 'NR == 1 { for (i = 1; i <= NF; i++) column[$i] = i; next }
            NR == 2 || $column["y"] < y { x = $column["x"]; y = $column["y"] }
            END { printf "%d %d\n", x, y }'
}

points_at_link() {
    point_world $(($1 + 1)) "$2"
    point_world "$1" "$2"
    enabled ban-link
}

test_bans_a_link_and_takes_that_back() {
    local x y
    edit_yard '"lap": 60'
    expect "$jumps > 0" true
    read -r x y < <(find_apex)
    eventually points_at_link "$x" "$y"
    click_world $((x - 16)) $((y - 24))
    eventually saves "$guard | .patrol.banned | length" 1
    expect "$jumps" 0
    expect_lap_plays
    expect_one_step
    eventually points_at_link "$x" "$y"
    press alt+f
    eventually saves "$guard | .patrol.preferred | length" 1
    eventually state_is prefer-link true
    press alt+f
    eventually saves "$guard | .patrol.preferred | length" 0
    quit
}

test_draws_an_area_and_refuses_a_clash() {
    edit_yard '"lap": 60'
    press q q
    holding ctrl drag_world -280 20 -240 60 -200 120
    holding ctrl drag_world 0 -40 100 0 310 120
    eventually saves "$guard | .patrol.keep_out | length" 1
    expect '[.layers[0].items[] | select(.type == "marker") | [.name, .size]]' \
        '[["keep out",[310,160]]]'
    expect "$stops | max <= 0" true
    expect_lap_plays
    expect_one_step
    run_command redo
    click_world 292 -22
    eventually saves '[.layers[0].items[] | select(.type == "marker")] | length' 0
    quit
}

# Gives the keyboard to the row of the first stop.
focus_stops() {
    click_world -250 100
    run_command focus-stops
}

test_reorders_and_edits_stops_in_the_panel() {
    edit_beat -100 0 80
    focus_stops
    press Down alt+Down
    eventually saves "$pins" '[0,-100,80]'
    expect_one_step
    focus_stops
    press Down Tab Tab Tab
    xdotool type 2.5
    press Tab Tab
    xdotool type '<salute>'
    press Return
    eventually saves "$guard | .patrol.stops[0] | [.wait, .clip]" '[2.5,"<salute>"]'
    expect_lap_plays
    quit
}

test_resizes_an_area_and_uses_a_marker_again() {
    local size='.layers[0].items[] | select(.type == "marker") | .size'
    edit_yard '"lap": 60'
    press q
    holding ctrl drag_world -290 -40 -100 0 0 120
    eventually saves "$size" '[290,160]'
    holding ctrl drag_world 0 120 -50 120 -100 120
    eventually saves "$size" '[190,160]'
    expect "$stops | max <= -100" true
    expect_lap_plays
    jq "del($guard | .patrol.stay_in)" "$level" >"$scratch/unused.ldg.json"
    quit
    edit_level "$scratch/unused.ldg.json"
    run_command rewind
    double_click_world -250 80
    eventually state_is tool "'patrol'"
    press q
    click_world -195 40
    eventually saves "$guard | .patrol.stay_in | length" 1
    expect "$size" '[190,160]'
    quit
}

test_bans_a_ladder_from_its_middle() {
    edit_yard '"lap": 60'
    quit
    jq '.kinds.guard.movement.climb_speed = 80 | .layers[0].items += [{type: "polygon",
        collision: "ladder", points: [[-50, -120], [-20, -120], [-20, 100], [-50, 100]]}]' \
        "$level" >"$scratch/yard.ldg.json"
    "$ledgework" patrol --fresh "$scratch/yard.ldg.json" >/dev/null
    edit_level "$scratch/yard.ldg.json"
    expect "$guard | any(.patrol.legs[].from[1]; . < -100)" true
    run_command rewind
    double_click_world -250 80
    eventually points_at_link -35 -50
    press alt+b
    eventually saves "$guard | .patrol.banned | length" 1
    expect_lap_plays
    quit
}

test_chooses_among_laps() {
    edit_yard '"lap": 8, "stops": [{"at": [-100, 100]}]'
    local before
    before=$(query "$stops")
    press shift+F5
    eventually enabled more-laps
    press Tab Tab Right
    settle
    disabled undo || fail 'a preview made a step'
    press Return
    eventually not saves "$stops" "$before"
    expect "$pins" '[-100]'
    expect_lap_plays
    expect_one_step
    quit
}

run_test
