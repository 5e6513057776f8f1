#!/bin/bash
# Types into the inspector of the real window, and checks the saved file.
source "$(dirname "$0")/desktop.sh"

# Of an object, counted from its name.
FIELD_X=3
FIELD_COINS=15
# Of a polygon.
FIELD_TEXTURE=10
# Of a character.
FIELD_LAP=16

edit_yard() {
    edit_level - <<'END'
{"format": "ledgework-level", "version": 1,
 "models": {"crate": {"size": [40, 40], "declares": {"coins": 1}}},
 "kinds": {"guard": {}},
 "layers": [{"name": "Ground", "items": [
  {"type": "polygon", "id": "1", "points": [[-300, 100], [300, 100], [300, 200], [-300, 200]]},
  {"type": "object", "id": "2", "model": "crate", "position": [-200, 0]},
  {"type": "object", "id": "3", "model": "crate", "position": [-100, -50]},
  {"type": "character", "id": "4", "kind": "guard", "position": [100, 100]},
  {"type": "marker", "id": "5", "name": "Gate", "position": [200, 100]}]}]}
END
}

# Goes on by that many fields.
tab() {
    xdotool key --repeat "$1" Tab
}

# Goes to the field that many after the name.
inspect() {
    press alt+Return
    (($1 == 0)) || tab "$1"
}

enter() {
    xdotool type -- "$1"
    press Return
    settle
}

# Pushes the button that has the focus. GTK acts on a key only after a timer of 250 ms.
push() {
    press Return
    settle
    sleep 0.25
    settle
}

# Chooses the entry that many below the current one, in the drop-down that has the focus.
choose_below() {
    push
    xdotool key --repeat "$1" Down
    press Return
    settle
}

item() {
    echo ".layers[0].items[$1]"
}

test_types_fields_of_one_item_and_of_many() {
    edit_yard
    click_world -200 0
    inspect 0
    xdotool type '<b>Box'
    click_world -100 -50 # which enters the name, for the item that it was typed for
    holding shift click_world -200 0
    inspect $FIELD_X
    enter 12.5
    enter 1e9 # refused, as is the next
    enter wide
    press Up Up
    tab 2
    xdotool type 80
    press ctrl+s # as before any command, it is entered
    eventually in_front level.ldg.json
    expect "$(item 1,2) | [.name, .position, .scale]" \
        $'["<b>Box",[14.5,0],[2,1]]\n[null,[14.5,-50],[2,1]]'
    press ctrl+z
    save
    expect "$(item 1) | [.position, .scale]" '[[14.5,0],null]'
    quit
}

test_adds_properties_and_links() {
    edit_yard
    click_world -200 0
    inspect $FIELD_COINS
    enter 5
    tab 2
    push # Add Property
    xdotool type opens
    tab 1
    choose_below 7
    press shift+Tab Return
    push # the new link
    enter gate
    save
    expect "$(item 1).properties" '{"coins":5,"opens":{"link":"00000005"}}'

    inspect $((FIELD_COINS + 1))
    push # Reset
    inspect $((FIELD_COINS + 2))
    push # Go to the Linked Item
    inspect 0
    enter Door
    save
    expect "$(item 1).properties" '{"opens":{"link":"00000005"}}'
    expect "$(item 4).name" '"Door"'
    quit
}

test_overrides_a_kinds_wish_and_goes_back() {
    edit_yard
    click_world 100 80
    inspect $FIELD_LAP
    enter 12
    eventually saves "$(item 3).patrol | [.lap, .legs != null]" '[12,true]'
    tab 1
    push # Reset
    eventually saves "$(item 3).patrol | keys" '["legs"]'
    quit
}

test_edits_the_level_and_its_background() {
    edit_empty_level
    inspect 0
    enter Yard
    tab 2
    enter 640
    tab 3
    choose_below 2
    tab 1
    enter tomato
    save
    expect '[.name, .screen_width, .background.top_color, .background.bottom]' \
        '["Yard",640,"#ff6347",720]'
    quit
}

test_takes_paths_from_the_folder_of_the_last_save() {
    edit_yard
    level=$scratch/moved/moved.ldg.json
    install -D "$here/../../examples/mine/art/granite.svg" "$scratch/moved/granite.svg"
    activate_with_path save-to "$level"
    eventually in_front moved.ldg.json
    click_world 0 150
    inspect $FIELD_TEXTURE
    enter granite.svg
    save
    expect "$(item 0).texture" '"granite.svg"'
    quit
}

# Presses on the label of an object's Rotation, and pulls it that many px.
hold_rotation() {
    settle
    xdotool mousemove --window "$window" 1030 246 mousedown 1 mousemove_relative "$1" 0
    settle
}

test_drags_a_label_and_takes_it_back() {
    edit_yard
    click_world -200 0
    hold_rotation 30
    let_go
    hold_rotation 60
    press Escape
    xdotool mousemove_relative 9 0
    let_go
    press Right # it is still selected
    save
    expect "$(item 1) | [.rotation, .position]" '[10,[-199,0]]'
    quit
}

test_edits_a_models_picture_and_its_own_properties() {
    echo '<svg xmlns="http://www.w3.org/2000/svg" width="192" height="192"/>' |
        tee "$scratch/old.svg" >"$scratch/new.svg"
    edit_level - <<'END'
{"format": "ledgework-level", "version": 1,
 "models": {"crate": {"size": [40, 40], "image": "old.svg", "color_key": "#00ff00"}},
 "layers": [{"items": [{"type": "object", "model": "crate"}]}]}
END
    run_command select-all
    settle
    press ctrl+e
    eventually in_front 'Edit Model'
    settle # a click before its first frame would be lost
    xdotool getactivewindow mousemove --window %1 640 403 click 1 # File
    press ctrl+a
    enter new.svg
    tab 2
    enter 96
    tab 2
    enter 96
    tab 3
    enter magenta
    tab 5
    push # the second Add Property
    enter material
    enter wood
    save
    expect '.models.crate | [.image, .size, .frame_origin, .frame_size, .color_key, .properties]' \
        '["new.svg",[20,40],[96,0],[96,192],"#ff00ff",{"material":"wood"}]'
    answer 'Edit Model' Escape level.ldg.json
    quit
}

test_undoes_a_label_drag_that_pauses_in_one_step() {
    edit_yard
    click_world -200 0
    hold_rotation 30
    sleep 2 # the pause itself
    xdotool mousemove_relative 30 0
    settle
    let_go
    save
    expect "$(item 1).rotation" 20
    run_command undo
    eventually disabled undo
    save
    quit
}

test_comes_after_the_canvas_and_starts_over_from_a_field() {
    edit_yard
    click_world -200 0
    inspect "$FIELD_X"
    xdotool type 7
    inspect 0
    enter box
    press shift+Tab Return # Zoom to Fit, the last button under the canvas
    eventually not state_is zoom 1.0
    save
    expect "$(item 1) | [.name, .position]" '["box",[7,0]]'
    quit
}

test_takes_typing_for_a_command_but_not_for_editing() {
    edit_yard
    click_world -200 0
    inspect 0
    xdotool type 'old crate'
    press ctrl+BackSpace ctrl+a Escape
    settle
    disabled undo
    xdotool type box
    press ctrl+s
    eventually grep --quiet '"box"' "$level"
    eventually in_front level.ldg.json
    quit
}

run_test
