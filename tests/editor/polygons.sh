#!/bin/bash
# The tools that draw, reshape, texture and paint polygons.
# Usage: polygons.sh EDITOR LEDGEWORK TEST
source "$(dirname "$0")/desktop.sh"

items='.layers[0].items'
# An item's vertices in the world, in the order of x and then y.
# shellcheck disable=SC2016 # the variables are jq's
corners='(.position // [0, 0]) as [$x, $y] | [.points[] | [.[0] + $x, .[1] + $y]] | sort'

# Edits a level whose one layer has these ITEMS, with more FIELDS of its own.
edit_items() {
    edit_level - <<<"{\"format\": \"ledgework-level\", \"version\": 1, ${2:-}
        \"layers\": [{\"name\": \"Ground\", \"items\": [$1]}]}"
}

# From LEFT, TOP to RIGHT, BOTTOM, with more FIELDS.
box() {
    echo "{\"type\": \"polygon\", ${5:-} \"points\": [[$1, $2], [$3, $2], [$3, $4], [$1, $4]]}"
}

take_tool() {
    press "$1"
    eventually state_is tool "'$2'"
}

test_draws_polygons_by_clicks() {
    edit_empty_level
    take_tool p polygon
    click_world -200 0
    click_world -100 0
    click_world -50 -150
    press BackSpace
    click_world -100 100
    click_world -198 2
    click_world 0 0
    click_world 100 0
    double_click_world 100 100
    click_world 200 0
    click_world 300 0
    click_world 300 100
    press Return
    click_world 0 -100
    click_world 100 -100
    press Escape Return
    save
    expect "$items | length" 3
    expect "${items}[0] | $corners" '[[-200,0],[-100,0],[-100,100]]'
    expect "${items}[1] | $corners" '[[0,0],[100,0],[100,100]]'
    expect "${items}[2] | $corners" '[[200,0],[300,0],[300,100]]'
    quit
}

test_adds_merges_and_carves_rectangles() {
    edit_empty_level
    take_tool b rectangle
    drag_world -200 -50 0 100
    press q
    drag_world -50 -50 200 100
    save
    expect "$items | map($corners)" '[[[-200,-50],[-200,100],[200,-50],[200,100]]]'
    press q
    drag_world -40 0 40 50
    save
    expect "$items | map(.points | length)" '[8,8]'
    expect "$items | map(.group | strings) | unique | length" 1
    quit
}

test_draws_freehand_with_the_last_look() {
    edit_items "$(box -300 100 -200 200 '"color": "#aa3311",')"
    take_tool n vertices
    click_world -250 150
    click_world 250 150
    take_tool d freehand
    drag_world 0 0 50 1 100 0 101 50 100 100 50 101 0 100
    save
    expect "${items}[1] | $corners" '[[0,0],[0,100],[100,0],[100,100]]'
    expect "${items}[1].color" '"#aa3311"'
    quit
}

test_moves_inserts_and_deletes_vertices() {
    edit_items "$(box -200 0 0 100), $(box 0 0 200 100)"
    take_tool n vertices
    click_world -100 50
    drag_world 0 0 0 -40
    drag_world -250 -30 -170 130
    press Left Left
    double_click_world -150 100
    press Down
    click_world 100 50
    click_world 200 100
    press Delete
    save
    expect "${items}[0] | $corners" '[[-202,0],[-202,100],[-150,101],[0,-40],[0,100]]'
    expect "${items}[1] | $corners" '[[0,-40],[0,100],[200,0]]'
    quit
}

test_ends_a_drag_when_the_level_changes_under_it() {
    edit_items "$(box 0 0 100 100)"
    click_world 50 50
    run_command delete
    run_command undo
    take_tool n vertices
    click_world 50 50
    hold_world 0 0
    run_command redo
    point_world -50 -50
    let_go
    save
    expect '[.layers[].items[]?] | length' 0
    quit
}

test_rounds_bends_and_straightens() {
    edit_items "$(box -200 0 0 100)"
    take_tool n vertices
    click_world -100 50
    click_world 0 100
    drag_world -14 86 -35 65
    drag_world -100 0 -100 -30
    drag_world -100 -30 -90 -50
    save
    expect "${items}[0] | [.rounds, .bends[0]]" '[[0,0,30,0],[10,-50]]'
    run_command straighten
    save
    expect "${items}[0] | [.rounds, .bends]" '[null,null]'
    quit
}

test_merges_and_carves_the_selection() {
    edit_items "$(box -200 0 0 100), $(box -50 0 200 100), $(box 150 -50 250 150)"
    take_tool n vertices
    click_world -100 50
    holding shift click_world 50 50
    press ctrl+m
    holding shift click_world 230 50
    press ctrl+shift+m
    save
    expect "$items | map($corners)" '[[[-200,0],[-200,100],[150,0],[150,100]]]'
    quit
}

test_shifts_scales_and_turns_a_texture() {
    cp "$here/../../examples/watch/art/rock.svg" "$scratch"
    edit_items "$(box -200 -150 200 150 '"texture": "rock.svg", "texture_size": [100, 100],')"
    take_tool u texture
    drag_world 120 100 130 105
    drag_world 50 50 100 100
    holding shift drag_world 0 -126 126 3
    save
    expect "${items}[0] | [.texture_size, .texture_offset, .texture_rotation]" \
        '[[200,200],[-10,20],90]'
    run_command remove-texture
    save
    expect "${items}[0].texture" null
    quit
}

test_paints_vertices_one_stroke_a_step() {
    edit_items "$(box -200 0 0 100 '"color": "#ffffff",'),
        $(box 100 0 200 100 '"color": "#ff0000",'), $(box 200 -200 300 -100 '"color": "#00000055",')"
    take_tool c brush
    holding alt click_world 150 50
    holding shift drag_world -200 0 -100 -10 0 0
    drag_world -200 100 0 100
    press ctrl+z
    save
    expect "${items}[0].colors" '["#ff6666","#ff6666","#ffffff","#ffffff"]'
    holding alt click_world 250 -150
    press q bracketright bracketright bracketright bracketright bracketright bracketright
    click_world 150 50
    save
    expect "${items}[1].color" '"#ff000098"'
    press bracketleft bracketleft bracketleft bracketleft bracketleft bracketleft q
    click_world -100 0
    save
    expect "${items}[0].points | any(.[0] > -200 and .[0] < 0)" true
    quit
}

test_makes_stairs_and_ramps_for_a_kind() {
    edit_items '' '"kinds": {"giant": {"movement": {"step_height": 30, "max_slope": 45}}},'
    take_tool t stairs
    drag_world -300 60 -200 0
    press q
    drag_world 100 0 120 60
    save
    expect "${items}[0] | $corners" '[[-300,30],[-300,60],[-250,0],[-250,30],[-200,0],[-200,60]]'
    expect "${items}[1] | $corners" '[[100,0],[100,60],[160,60]]'
    quit
}

test_stairs_leave_out_the_strip_and_the_next_polygon_has_it() {
    cp "$here/../../examples/watch/art/rock.svg" "$scratch"
    edit_items "$(box -300 100 300 200 '"strip": "rock.svg",')"
    click_world 0 150
    take_tool t stairs
    drag_world -300 60 -200 0
    take_tool b rectangle
    drag_world 0 -100 100 0
    save
    expect "$items | map(.strip)" '["rock.svg",null,"rock.svg"]'
    quit
}

# The second has a bus of its own, or it would hand its file to the first.
test_pastes_into_another_running_editor() {
    allow_leaks
    cp "$here/../../examples/watch/art/rock.svg" "$scratch"
    edit_items "$(box 0 0 100 50 '"texture": "rock.svg",'), {\"type\": \"object\", \"model\": \"crate\"}" \
        '"models": {"crate": {"size": [32, 32]}},'
    run_command select-all
    run_command copy
    local first=$editor_pid first_bus=$DBUS_SESSION_BUS_ADDRESS
    dbus-daemon --config-file="$here/bus.conf" --print-address=3 3>"$scratch/other-address" &
    started+=($!)
    eventually test -s "$scratch/other-address"
    DBUS_SESSION_BUS_ADDRESS=$(<"$scratch/other-address")
    mkdir "$scratch/other"
    level=$scratch/other/other.ldg.json
    edit_empty_level
    run_command paste-in-place
    eventually enabled undo
    save
    expect "$items | map(.texture // .model)" '["../rock.svg","crate"]'
    expect '.models.crate.size' '[32,32]'
    quit
    editor_pid=$first DBUS_SESSION_BUS_ADDRESS=$first_bus
    eventually in_front level.ldg.json
    quit
}

run_test
