#!/bin/bash
# The Assets sidebar, the stamp, the model editor, prefabs and missing pictures.
source "$(dirname "$0")/desktop.sh"

objects='[.layers[0].items[] | select(.type == "object") | .position //= [0, 0]]'
floor='{"type": "polygon", "points": [[-300, 100], [300, 100], [300, 200], [-300, 200]]}'

# Writes art/NAME.svg, of 40 by 20 px, with a PATH.
draw_picture() {
    mkdir -p "$scratch/art"
    echo "<svg xmlns='http://www.w3.org/2000/svg' width='40' height='20'><path d='$2'/></svg>" \
        >"$scratch/art/$1.svg"
}

# With these MODELS and ITEMS, beside the pictures "ramp" and "sheet".
edit_objects() {
    draw_picture ramp 'M0 20L40 0V20z'
    draw_picture sheet 'M0 0h10v10H0zM20 0h20v20H20z'
    edit_level <<<"{\"format\": \"ledgework-level\", \"version\": 1, \"models\": {$1},
        \"layers\": [{\"items\": [$2]}]}"
}

# At the thumbnail in that COLUMN of the first row, from 0.
point_at_asset() {
    xdotool mousemove --window "$window" $((92 + 82 * $1)) 215
}

arms_the_stamp() {
    point_at_asset "$1"
    xdotool click 1
    settle
    state_is tool "'stamp'"
}

# The stamp brings the sidebar's page up. Its folder is read on a thread.
choose_asset() {
    choose_tool stamp
    choose_tool select
    eventually arms_the_stamp "$1"
}

test_stamps_and_scatters_a_picture() {
    edit_objects '' "$floor"
    choose_asset 0
    press e e x bracketright
    holding ctrl click_world -100 -100
    save
    expect '.models.ramp | [.image, .size]' '["art/ramp.svg",[40,20]]'
    expect '.models.ramp.outline | length <= 5 and length >= 3' true
    expect "${objects}[0] | [.position, .scale, .rotation]" '[[-100,-100],[-1.1,1.1],30]'

    press q q x bracketleft
    holding ctrl+shift drag_world -200 0 -100 4 10 6
    save
    expect "${objects}[1:] | map(.position[0])" '[-200,-160,-120,-80,-40,0]'
    expect "${objects}[1:] | map(.position[1]) | unique" '[0]'
    press ctrl+z
    hold_world -200 0 0 0
    press Escape
    let_go
    save
    expect "$objects | length" 1

    press o j
    holding ctrl drag_world -200 0 200 0
    save
    expect "${objects}[1:] | map(.rotation) | unique | length > 5" true
    expect "${objects}[1:] | all(.position[1] > 85 and .position[1] < 95)" true
    quit
}

# Presses each KEY once the last has had its effect, as a menu needs.
press_in_turn() {
    for key; do
        settle
        press "$key"
    done
    settle
}

# In the list of the stamp's row: its first entry, and then any further KEYs.
choose_collision() {
    settle
    xdotool mousemove --window "$window" 430 70 click 1
    press_in_turn Home "$@" Return
}

test_chooses_collision_and_keeps_a_pose_for_each_asset() {
    edit_objects '' ''
    choose_asset 0
    press e x
    click_world -200 0
    choose_asset 1
    choose_collision Down
    click_world -100 0
    choose_collision
    click_world 0 0
    choose_asset 0
    click_world 100 0
    save
    expect '[.models[].collision]' '["none","one-way"]'
    expect "$objects | map([.model, .collision, .scale, .rotation])" \
        '[["ramp",null,[-1,1],15],["sheet",null,null,null],["sheet","solid",null,null],["ramp",null,[-1,1],15]]'
    quit
}

# From the thumbnail in that COLUMN to X, Y. A drop takes several messages, so it waits for each.
drag_asset() {
    point_at_asset "$1"
    xdotool mousedown 1
    point_at_asset 2
    point_world $(($2 - 20)) "$3"
    point_world "$2" "$3"
    settle
    let_go
}

cut_asset() {
    point_at_asset "$1"
    xdotool click --repeat 2 --delay 20 1
    choose_tool select
}

# The second, or the one at X.
has_a_frame() {
    xdotool mousemove --window "$window" "${1:-174}" 275 click 1
    settle
    state_is tool "'stamp'"
}

test_drops_a_picture_and_a_frame() {
    edit_objects '' ''
    choose_asset 1
    drag_asset 0 50 -50
    eventually enabled undo
    save
    expect "$objects | map([.model, .position])" '[["ramp",[50,-50]]]'
    press ctrl+z
    save
    expect "[(.models | length), ($objects | length)]" '[0,0]'

    cut_asset 1
    eventually has_a_frame
    click_world 0 0
    save
    expect '.models["sheet 20,0"] | [.image, .size]' '["art/sheet.svg",[20,20]]'
    quit
}

test_cuts_a_sheet_again_when_it_changes() {
    edit_objects '' ''
    choose_asset 1
    cut_asset 1
    eventually has_a_frame
    draw_picture sheet 'M0 0h8v8H0zM12 0h8v8h-8zM30 0h6v6h-6z'
    choose_tool select
    eventually has_a_frame 256
    click_world 0 0
    save
    expect '.models | map_values(.size)' '{"sheet 30,0":[6,6]}'
    quit
}

test_remembers_the_folder_and_a_cutting() {
    edit_objects '' ''
    mkdir "$scratch/other"
    cp "$scratch/art/sheet.svg" "$scratch/other/tiles.svg"
    run_command assets-folder "b'$scratch/other'"
    choose_asset 0
    cut_asset 0
    eventually has_a_frame
    xdotool mousemove --window "$window" 200 210 click 1 # Join
    press ctrl+a 2 0 Return
    settle
    quit

    open_level "$level"
    look_at 0 0 1
    choose_asset 0
    cut_asset 0
    eventually has_a_frame 92
    click_world 0 0
    save
    expect '.models | map_values(.size)' '{"tiles 0,0":[40,20]}'
    quit
}

test_textures_and_replaces_from_the_assets() {
    edit_objects '"box": {"size": [80, 80]}' "$floor"', {"type": "object", "model": "box"}'
    run_command assets-folder "b'$scratch/art'"
    press ctrl+a
    choose_asset 0
    run_command use-as-texture
    run_command replace-model
    choose_asset 1
    run_command use-as-strip
    save
    expect '.layers[0].items[0] | [.texture, .strip]' '["art/ramp.svg","art/sheet.svg"]'
    expect "$objects | map([.model, .scale])" '[["ramp",[2,4]]]'
    expect '.models.ramp.collision // "solid"' '"solid"'
    quit
}

# In the window in front, at X, Y, with the primary button or another BUTTON.
click_in_front() {
    xdotool getactivewindow mousemove --window %1 "$1" "$2" click "${3:-1}"
}

test_edits_a_model() {
    edit_objects '"m": {"image": "art/ramp.svg"}' '{"type": "object", "model": "m"}'
    click_world 15 5
    press ctrl+e
    eventually in_front 'Edit Model'
    settle # a click before its first frame would be lost
    click_in_front 575 235 # Trace
    save
    expect '.models.m.outline | length >= 3' true

    click_in_front 648 235 # Draw
    for corner in '100 200' '380 200' '380 360' '100 360' '100 200'; do
        # shellcheck disable=SC2086 # two numbers
        click_in_front $corner
    done
    save
    expect '.models.m.outline | length' 4
    click_in_front 240 200
    save
    expect '.models.m.outline | length' 5
    press ctrl+z
    click_in_front 720 235 # None
    answer 'Edit Model' Escape '• level.ldg.json'
    save
    expect '.models.m | [(.outline | length), .collision]' '[4,"none"]'
    quit
}

# Answers the dialog of that TITLE with a NAME.
give_name() {
    eventually in_front "$1"
    xdotool type "$2"
    answer "$1" Return '• level.ldg.json'
}

test_updates_the_copies_of_a_prefab() {
    edit_objects '"box": {"size": [20, 20]}' '{"type": "object", "model": "box"},
        {"type": "object", "model": "box", "position": [40, 0]}'
    press ctrl+a ctrl+alt+p
    give_name 'Make Prefab' pair
    press s
    holding ctrl click_world 20 100
    save
    expect "$objects | map(.position)" '[[0,0],[40,0],[0,100],[40,100]]'

    choose_tool select
    double_click_world 40 0
    holding ctrl drag_world 40 0 70 0 100 0
    press ctrl+alt+u
    save
    expect "$objects | map(.position)" '[[0,0],[100,0],[0,100],[100,100]]'
    holding ctrl drag_world 100 0 130 0 160 0
    run_command rename-prefab
    give_name 'Rename Prefab' ' <b>two '
    run_command revert-copies
    run_command detach-copies
    save
    expect "$objects | map([.position[0], .prefab])" '[[0,null],[100,null],[0,"<b>two"],[100,"<b>two"]]'
    quit
}

# Opens the menu of the first thumbnail, and presses each KEY.
use_asset_menu() {
    point_at_asset 0
    xdotool click 3
    press_in_turn "$@"
}

test_moves_a_model_to_a_library_and_back() {
    echo '{"format": "ledgework-level", "version": 1}' >"$scratch/props.ldg.json"
    draw_picture ramp 'M0 20L40 0V20z'
    edit_level <<<'{"format": "ledgework-level", "version": 1, "libraries": ["props.ldg.json"],
        "models": {"m": {"image": "art/ramp.svg"}},
        "layers": [{"items": [{"type": "object", "model": "m"}]}]}'
    press ctrl+a shift+s
    eventually state_is tool "'stamp'"
    use_asset_menu Down Down Return
    answer 'Move to Library' Return '• level.ldg.json'
    save
    expect .models.m.library '"props.ldg.json"'
    level=$scratch/props.ldg.json expect .models.m.image '"art/ramp.svg"'

    use_asset_menu Down Down Return # Take into Level
    save
    expect .models.m.library null
    level=$scratch/props.ldg.json expect '.models | keys' '["m"]'
    quit
}

test_finds_missing_pictures() {
    edit_objects '"a": {"size": [9, 9], "image": "<old>/ramp.svg"},
        "b": {"size": [9, 9], "image": "<old>/sheet.svg"}' '{"type": "object", "model": "a"}'
    save
    expect '[.models[].image]' '["<old>/ramp.svg","<old>/sheet.svg"]'
    run_command missing-pictures
    eventually in_front 'Missing Files'
    run_command find-picture "('<old>/ramp.svg', b'$scratch/art/ramp.svg')"
    eventually in_front '• level.ldg.json'
    eventually disabled missing-pictures
    save
    expect '[.models[].image]' '["art/ramp.svg","art/sheet.svg"]'
    quit
}

test_finds_missing_animations() {
    edit_objects '"a": {"size": [9, 9], "animation": "old/a.rig.json"}' '{"type": "object", "model": "a"}'
    echo '{"ledgework_rig": 1, "nodes": {"n": {"frame": {"ellipse": [0, 0, 4]}}}, "clips": {"c": {}}}' \
        >"$scratch/art/a.rig.json"
    eventually enabled missing-pictures
    run_command missing-pictures
    eventually in_front 'Missing Files'
    run_command find-picture "('old/a.rig.json', b'$scratch/art/a.rig.json')"
    eventually in_front '• level.ldg.json'
    eventually disabled missing-pictures
    save
    expect .models.a.animation '"art/a.rig.json"'
    quit
}

run_test
