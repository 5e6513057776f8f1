#!/bin/bash
# Makes things move, and makes doors and keys, in the real window, and checks the saved file.
# shellcheck disable=SC2154 # editing.sh sets $level
source "$(dirname "$0")/../desktop.sh"

PLANK='.layers[0].items[1]'
STEPS="$PLANK.sequence.steps"

# From the middle of the window: the timeline's lanes, and its ends.
LANE_MOVE=207
LANE_ROTATE=243
LANE_WAIT=261
CHART_LEFT=-269
CHART_WIDTH=618

# Of a polygon, counted from its name.
FIELD_DOOR=18

# With more MEMBERS for the plank.
edit_yard() {
    edit_level - <<END
{"format": "ledgework-level", "version": 1,
 "models": {"plank": {"size": [120, 20], "color": "#ff0000"}}, "kinds": {"frog": {}},
 "layers": [{"name": "Ground", "items": [
  {"type": "polygon", "id": "1", "points": [[-300, 150], [300, 150], [300, 180], [-300, 180]]},
  {"type": "object", "id": "2", "model": "plank", "position": [-200, 100]${1:+, $1}},
  {"type": "polygon", "id": "3", "points": [[250, 30], [280, 30], [280, 150], [250, 150]]},
  {"type": "marker", "id": "4", "name": "boots", "position": [50, 120]}]}]}
END
}

# Its chart spans 4.5 s.
edit_lift() {
    edit_yard '"sequence": {"steps": [{"do": "move", "to": [0, -200], "time": 2},
        {"do": "rotate", "angle": 90, "time": 2}]}'
    choose_tool sequence
    click_world -230 100
}

# Where so many TENTHS of a second are on that chart.
chart_x() {
    echo $((CHART_LEFT + CHART_WIDTH * $1 / 45))
}

tab() {
    xdotool key --repeat "$1" Tab
}

enter() {
    xdotool type -- "$1"
    press Return
    settle
}

shows_plank() {
    call Activate sample "[<@(dd) ($1, $2)>]" '{}' >/dev/null
    [[ $(state sample) == *' 4294901760)' ]]
}

test_makes_a_lift_by_dragging_ghosts() {
    edit_yard
    save
    cp "$level" "$scratch/before"
    press shift+q
    eventually state_is tool "'sequence'"
    drag_world -200 100 -150 0 -197 -100
    drag_world -180 100 0 0 60 -97
    save
    expect "$STEPS | map(.to)" '[[0,-200],[240,-200]]'

    holding shift drag_world 40 -133 80 -140 110 -100
    drag_world -200 100 -230 100 -258 100
    drag_world -230 -100 -230 -80 -230 -60
    hold_world -230 -60 -100 0
    press Escape
    let_go
    save
    expect "$STEPS | map([.do, .to // .angle, .together])" \
        '[["move",[0,-160],null],["move",[240,-200],null],["rotate",90,true]]'
    expect "$PLANK.sequence.pivot" '[-60,0]'

    press Delete
    save
    expect "$STEPS | map(.do)" '["move","rotate"]'
    for _ in 1 2 3 4 5 6; do run_command undo; done
    save
    cmp "$level" "$scratch/before"
    disabled undo
    quit
}

test_stretches_and_reorders_bars() {
    edit_lift
    settle
    drag 1 "$(chart_x 30)" $LANE_ROTATE "$(chart_x 1)" $LANE_ROTATE
    save
    expect "$STEPS | map(.do)" '["rotate","move"]'
    run_command undo
    settle
    drag 1 "$(chart_x 20)" $LANE_MOVE "$(chart_x 35)" $LANE_MOVE
    save
    expect "$STEPS | map(.time)" '[3.5,2]'
    run_command undo
    settle
    point_at "$(chart_x 19)" $LANE_WAIT
    xdotool click --repeat 2 --delay 20 1
    save
    expect "$STEPS | map(.do)" '["move","wait","rotate"]'
    run_command undo
    settle
    drag 1 "$(chart_x 30)" $LANE_ROTATE "$(chart_x 10)" $LANE_ROTATE
    save
    expect "$STEPS | map(.together)" '[null,true]'
    run_command undo

    settle
    point_at "$(chart_x 20)" $LANE_MOVE
    xdotool mousedown 1
    point_at "$(chart_x 30)" $LANE_MOVE
    settle
    press Escape
    point_at "$(chart_x 35)" $LANE_MOVE
    let_go
    save
    expect "$STEPS | map(.time)" '[2,2]'
    disabled undo
    quit
}

test_types_into_a_step() {
    edit_lift
    settle
    press alt+Return
    tab 6
    enter 32
    tab 2
    enter 0.25
    save
    expect "${STEPS}[0] | [.to, .time]" '[[32,-200],0.25]'
    enter -1
    press Escape
    save
    expect "${STEPS}[0].time" 0.25

    press alt+Return
    tab 1
    press Down
    settle
    tab 5
    enter 720
    save
    expect "${STEPS}[1].angle" 720
    quit
}

test_moves_a_group_as_one() {
    edit_yard
    click_world -200 100
    holding shift click_world 265 60
    choose_tool sequence
    drag_world -170 100 -170 50 -170 0
    save
    expect '.layers[0].items | map(.sequence.steps[0].to)' '[null,[0,-100],[0,-100],null]'
    expect '.layers[0].items | .[1].group == .[2].group and .[1].group != null' true
    quit
}

test_shows_and_picks_a_lift_where_it_is() {
    edit_yard '"sequence": {"play": "once", "steps": [{"do": "move", "to": [0, -200], "time": 0.5}]}'
    disabled rewind || run_command rewind
    eventually shows_plank -230 100
    run_command play
    eventually shows_plank -230 -100
    not shows_plank -230 100
    run_command play
    choose_tool vertices
    eventually shows_plank -230 100
    choose_tool select
    eventually shows_plank -230 -100
    drag_world -280 -40 -200 0 -100 40
    settle
    disabled copy
    drag_world -280 -140 -200 -100 -100 -60
    eventually enabled copy
    drag_world -230 -100 -200 -100 -180 -100
    save
    expect "$PLANK | [.position, .sequence.steps[0].to]" '[[-150,100],[0,-200]]'
    quit
}

# Pushes the button that has the focus. GTK acts on a key only after a timer of 250 ms.
push() {
    press Return
    settle
    sleep 0.25
    settle
}

# Takes the first entry of the menu whose button has the focus.
choose_first() {
    push
    push
}

test_makes_a_door_a_key_and_an_ability() {
    edit_yard
    click_world 265 60
    settle
    press alt+Return
    tab $FIELD_DOOR
    enter gate
    tab 1
    press Return
    eventually saves '.layers[0].items[4] | [.name, .opens]' '["gate key",["gate"]]'

    click_world 50 120
    settle
    press alt+Return
    tab 7
    choose_first
    tab 2
    choose_first
    eventually saves '.layers[0].items[3] | [.opens, .grants]' '[["gate"],{"air_jumps":1}]'

    click_world 265 60
    settle
    press alt+Return
    tab $FIELD_DOOR
    enter portal
    save
    expect '.layers[0].items | map(.door // .opens)' '[null,null,"portal",["portal"],["portal"]]'
    quit
}

run_test
