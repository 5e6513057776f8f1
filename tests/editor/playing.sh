#!/bin/bash
# Characters and scenery that animate on the canvas.
# Usage: playing.sh EDITOR LEDGEWORK TEST
source "$(dirname "$0")/desktop.sh"

RED=4294901760 GREEN=4278255360 BLUE=4278190335

# A body of this COLOR that fills its box, with a green flag from x = 24 to 44. That is at y = -40,
# but at -10 for the second half of "wave" and when it aims down.
write_rig() {
    cat >"$scratch/m.rig.json" <<END
{"ledgework_rig": 1, "height": 48, "nodes": {"spine": {"position": [-6, -24], "length": 14},
  "body": {"frame": {"outline": [[-12, -48], [12, -48], [12, 0], [-12, 0]], "color": "$1"}},
  "flag": {"y": -40, "frame": {"outline": [[24, -4], [44, -4], [44, 4], [24, 4]], "color": "#00ff00"}}},
 "clips": {"idle": {"duration": 1},
  "wave": {"duration": 1, "curves": {"flag": {"y": [[0, -40, "hold"], [0.5, -10, "hold"]]}},
           "events": [{"time": 0.5, "name": "flap"}]},
  "high": {"curves": {"flag": {"y": -40}}}, "low": {"curves": {"flag": {"y": -10}}}},
 "aims": {"flag": {"node": "spine", "least": -20, "most": 20, "clips": ["high", "low"]}}}
END
}

# One stands at the origin and aims up. The same rig is scenery from x = -128 to -72, whose flag
# passes behind a blue bar at x = -75.
edit_stage() {
    write_rig '#ff0000'
    edit_level - <<END
{"format": "ledgework-level", "version": 1, "kinds": {"k": {"animation": {"file": "m.rig.json"}}},
 "models": {"m": {"size": [56, 48], "animation": {"file": "m.rig.json", "clip": "wave"}}},
 "layers": [{"items": [
  {"type": "polygon", "points": [[-300, 0], [300, 0], [300, 40], [-300, 40]]},
  {"type": "object", "model": "m", "position": [-100, -24]},
  {"type": "polygon", "color": "#0000ff", "points": [[-78, -60], [-72, -60], [-72, 0], [-78, 0]]},
  {"type": "marker", "name": "sky", "position": [150, -150]},
  {"type": "character", "name": "ada", "kind": "k", "position": [0, 0], "patrol": false, "aim": "sky"}]}]}
END
    run_command tick 'int64 0'
    look_at 0 -40 2
}

# The canvas at X, Y has this COLOR.
shows() {
    call Activate sample "[<@(dd) ($1, $2)>]" '{}' >/dev/null
    [[ $(state sample) == *" $3)" ]]
}

# That is 0 while the canvas waits to be drawn again.
lacks() {
    not shows "$@" && [[ $(state sample) != *' 0)' ]]
}

test_plays_scenery_behind_what_is_in_front() {
    edit_stage
    press space
    eventually shows -85 -10 $GREEN
    eventually shows -85 -40 $GREEN
    press space
    for tick in 0 30; do
        run_command tick "int64 $tick"
        eventually shows -75 -10 $BLUE
        eventually shows -75 -40 $BLUE
    done
    quit
}

test_hides_a_character_behind_later_layers_until_it_is_selected() {
    edit_stage
    quit
    jq '.layers += [{items: [{type: "polygon", color: "#0000ff", collision: "none",
        points: [[-20, -30], [20, -30], [20, -20], [-20, -20]]}]}]' "$level" >"$scratch/veiled"
    edit_level "$scratch/veiled"
    look_at 0 -40 2
    eventually shows 5 -10 $RED
    eventually shows 5 -25 $BLUE
    click_world 5 -10
    eventually shows 5 -25 $RED
    quit
}

test_loops_a_clip_with_bones_and_onion_skins() {
    edit_stage
    click_world 35 -40
    eventually enabled loop-next
    press l l
    eventually state_is loop "'wave'"
    eventually state_is play true
    press space Home alt+period
    eventually state_is tick 'int64 30'
    eventually shows 35 -10 $GREEN
    eventually lacks 35 -40 $GREEN
    plain=$(state sample | tr -d ')' | sed 's/.* //')
    press o
    eventually lacks 35 -40 "$plain"
    eventually shows -2 -24 $RED
    press j
    eventually lacks -2 -24 $RED
    press Escape
    eventually state_is loop "''"
    eventually shows 35 -40 $GREEN
    quit
}

test_aims_at_the_pointer_or_its_marker() {
    edit_stage
    click_world 0 -10
    point_world 60 30
    eventually shows 35 -10 $GREEN
    press shift+t
    eventually shows 35 -40 $GREEN
    quit
}

test_reloads_art_that_changes_on_disk() {
    edit_stage
    eventually shows 0 -10 $RED
    write_rig '#0000ff'
    eventually shows 0 -10 $BLUE
    eventually shows -116 -10 $BLUE
    echo '{' >"$scratch/m.rig.json"
    eventually lacks 35 -40 $GREEN
    write_rig '#ff0000'
    eventually shows 0 -10 $RED
    eventually shows -116 -10 $RED
    quit
}

run_test
