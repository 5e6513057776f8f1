#!/bin/bash
# Dropping art, and the forms for it. A fourth argument is the program of drag_source.c.
source "$(dirname "$0")/desktop.sh"
drag_source=$4

animation='.kinds.guard.animation'
green=$((0xff00c000))

# Writes NAME.svg, which has two rows of three green cells of 20 by 20 px.
draw_cells() {
    echo "<svg xmlns='http://www.w3.org/2000/svg' width='60' height='40'><path fill='#00c000'
        d='M2 2h16v18H2zM22 2h16v18H22zM42 2h16v18H42zM2 22h16v18H2zM22 22h16v18H22zM42 22h16v18H42z'
        /></svg>" >"$scratch/$1.svg"
}

# Writes knight.json and its picture. Its clip "sneak" ends at the frame LAST.
write_sheet() {
    draw_cells knight
    jq --null-input --argjson last "${1:-2}" '{
        frames: [range(3) | {filename: "\(.)", duration: 100, frame: {x: (. * 20), y: 0, w: 20, h: 20}}],
        meta: {image: "knight.svg", frameTags: [{name: "Idle", from: 0, to: 0},
            {name: "Walk", from: 0, to: 1}, {name: "sneak", from: 1, to: $last}]}}' \
        >"$scratch/knight.json"
}

# A guard with that ANIMATION stands at 0, 100, under the marker "bell".
edit_guard() {
    allow_leaks
    edit_level <<EOF
{"format": "ledgework-level", "version": 1, "kinds": {"guard": {${1:+\"animation\": $1}}},
 "layers": [{"items": [
  {"type": "polygon", "points": [[-200, 100], [200, 100], [200, 200], [-200, 200]]},
  {"type": "character", "name": "ada", "kind": "guard", "position": [0, 100], "patrol": false},
  {"type": "marker", "name": "bell", "position": [100, -50]}]}]}
EOF
}

open_animation() {
    run_command kinds
    eventually in_front Kinds
    press alt+n
    find_form
}

find_form() {
    eventually in_front Kinds
    form=$(xdotool getactivewindow)
    settle
}

close_form() {
    xdotool windowactivate --sync "$form"
    press Escape
    eventually not in_front Kinds
}

point_form() {
    settle
    xdotool mousemove --window "$form" "$1" "$2"
}

click_form() {
    point_form "$1" "$2"
    xdotool click 1
    settle
}

# Shows a window from which these FILES can be dragged.
offer() {
    "$drag_source" "${@/#/$scratch/}" &
    started+=($!)
    files=$(xdotool search --sync --all --onlyvisible --pid $! --name '^Files$')
    xdotool windowmove --sync "$files" 1490 $((${#started[@]} * 70))
}

# Drags them to where POINTER X Y leads. A drop takes several messages, so it comes in steps.
drop_with() {
    local step
    xdotool windowraise "$files" mousemove --window "$files" 20 20 mousedown 1 \
        mousemove --window "$files" 60 40
    for step in {6..0}; do
        "$1" $(($2 + step)) "$3"
    done
    settle
    let_go
    settle
}

# Drops until the level has changed.
lands() {
    enabled undo || drop_with "$@"
    enabled undo
}

shows_art() {
    call Activate sample "[<@(dd) ($1, $2)>]" '{}' >/dev/null
    [[ $(state sample) == *" $green)" ]]
}

shows_other() {
    ! shows_art "$@" && [[ $(state sample) != *' 0)' ]]
}

test_gives_a_kind_the_art_that_is_dropped_on_its_character() {
    write_sheet
    edit_guard
    save
    cp "$level" "$scratch/before"
    offer knight.svg knight.json
    eventually lands point_world 0 80
    eventually shows_art 16 80
    save
    expect "[$animation, .models]" '["knight.json",{}]'
    run_command undo
    save
    cmp "$level" "$scratch/before"
    disabled undo
}

test_makes_scenery_of_art_that_is_dropped_elsewhere() {
    write_sheet
    edit_guard
    offer knight.svg knight.json
    eventually lands point_world -100 -100
    eventually shows_art -100 -100
    save
    expect "[$animation, (.models | map_values(.animation))]" '[null,{"knight":"knight.json"}]'
}

test_takes_art_on_a_character_in_the_list() {
    write_sheet
    edit_guard
    form=$window
    click_form 190 70
    offer knight.json
    eventually lands point_form 150 115
    save
    expect "$animation" '"knight.json"'
}

# Whether the tick changes if it plays for a few round trips.
plays_on() {
    local before step
    before=$(state tick)
    run_command play
    for step in {1..10}; do settle; done
    run_command play
    eventually state_is play false
    not state_is tick "$before"
}

stands_under_drag() {
    point_world $((RANDOM % 5)) 80
    not plays_on
}

test_holds_playback_only_while_a_drag_is_over_the_canvas() {
    write_sheet
    edit_guard
    offer knight.json
    eventually plays_on
    xdotool windowraise "$files" mousemove --window "$files" 20 20 mousedown 1 \
        mousemove --window "$files" 60 40
    eventually stands_under_drag
    let_go
    eventually enabled undo
    eventually plays_on
}

# Drags the first picture in the Assets sidebar onto the guard.
drag_asset() {
    local step
    enabled undo && return
    point_form 92 200
    xdotool mousedown 1
    point_form 130 220
    for step in {6..0}; do
        point_world "$step" 80
    done
    settle
    let_go
    settle
    enabled undo
}

test_takes_a_picture_from_the_assets_unless_it_is_scenery() {
    write_sheet
    edit_guard
    form=$window
    click_form 126 70
    eventually drag_asset
    save
    expect "[$animation, .models]" '["knight.json",{}]'
    quit
    jq 'del('$animation') | .models.crate = {image: "knight.svg", size: [60, 40]}' "$level" \
        >"$scratch/other"
    edit_level "$scratch/other"
    form=$window
    click_form 126 70
    eventually drag_asset
    save
    expect "[$animation, .layers[0].items[-1].model]" '[null,"crate"]'
}

test_corrects_a_clip_in_the_table() {
    write_sheet
    edit_guard '"knight.json"'
    open_animation
    click_form 620 192
    press End Return
    eventually saves "$animation.movements" '{"walk":"sneak"}'
    click_form 712 192 # the arrow that goes back to the guess
    eventually saves "$animation" '"knight.json"'
    press ctrl+z
    eventually saves "$animation.movements" '{"walk":"sneak"}'
}

test_places_art_and_chooses_a_figure() {
    write_sheet
    edit_guard '{"file": "knight.json", "scale": 2}'
    open_animation
    point_form 320 250
    xdotool mousedown 1
    point_form 320 200
    let_go
    eventually saves "$animation.offset | [.[0], .[1] < 0]" '[0,true]'
    click_form 290 542
    eventually saves "$animation.flipped" true
    click_form 441 426
    eventually saves "$animation" null
    click_form 360 455
    press Down Return
    eventually saves "$animation" '{"rig":"heavy"}'
}

test_opens_the_form_for_a_grid_and_marks_a_clip() {
    draw_cells slime_20x20
    edit_guard
    offer slime_20x20.svg
    eventually lands point_world 0 80
    find_form
    click_form 940 110
    point_form 575 360
    xdotool mousedown 1
    point_form 640 360
    let_go
    eventually saves "$animation | [.cell_width, (.clips | map_values([.from, .to]))]" \
        '[20,{"row 1":[0,2],"row 2":[3,5],"idle":[4,5]}]'
}

test_keeps_faulty_art_until_it_is_mended() {
    write_sheet 77
    edit_guard
    offer knight.json
    eventually lands point_world 0 80
    find_form
    close_form
    save
    expect "$animation" '"knight.json"'
    eventually shows_other 16 80
    write_sheet
    eventually shows_art 16 80
}

test_refuses_a_file_that_is_no_animation() {
    write_sheet
    echo '{"<b>hp": 3}' >"$scratch/<stats>.json"
    edit_guard
    open_animation
    offer '<stats>.json'
    drop_with point_form 600 600
    disabled undo
    offer knight.json
    eventually lands point_form 600 600
    run_command undo
    eventually disabled undo
}

test_aims_at_a_marker_and_at_none() {
    local aim='.layers[0].items[1].aim'
    edit_guard
    click_world 0 80
    form=$window
    click_form 1180 189
    xdotool type bell
    press Return
    eventually saves "$aim != null" true
    click_form 1180 189
    press Return
    eventually saves "$aim" null
}

run_test
xdotool windowactivate --sync "$window"
save
quit
