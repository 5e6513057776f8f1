#!/bin/bash
# The select tool, and the commands on the selection.
source "$(dirname "$0")/desktop.sh"

# Three crates of 40 by 40 over a floor whose top is at y = 100. Items in $1 come after them.
edit_yard() {
    edit_level - <<END
{"format": "ledgework-level", "version": 1,
 "models": {"crate": {"size": [40, 40]}, "plank": {"size": [120, 40]}}, "kinds": {"guard": {}},
 "layers": [{"name": "Ground", "items": [
  {"type": "polygon", "name": "floor", "points": [[-280, 100], [280, 100], [280, 160], [-280, 160]]},
  {"type": "object", "name": "a", "model": "crate", "position": [-200, -100]},
  {"type": "object", "name": "b", "model": "crate", "position": [-100, -80]},
  {"type": "object", "name": "c", "model": "crate", "position": [100, -60]}${1:+, $1}]}${2:+, $2}]}
END
}

# That the item of this NAME has a FIELD with this TEXT.
expect_item() {
    expect "[.layers[].items[]? | select(.name == \"$1\") | .$2][0]" "$3"
}

expect_names() {
    expect '[.layers[].items[]?.name] | join(" ")' "\"$1\""
}

# The selection is these NAMES: it finds out by deleting it, and undoes that.
expect_selected() {
    local all
    save
    all=$(query '[.layers[].items[]?.name]')
    run_command delete
    save
    expect "$all - [.layers[].items[]?.name] | join(\" \")" "\"$1\""
    run_command undo
}

test_selects_by_clicks_and_bands() {
    edit_yard
    click_world -200 -100
    holding shift click_world 100 -60
    holding shift click_world 0 130
    holding shift click_world -200 -100
    expect_selected "floor c"
    click_world 0 -190
    eventually disabled delete
    drag_world -260 -160 -110 -70
    holding shift drag_world 160 -120 110 -50
    expect_selected "a b c"
    press ctrl+i
    expect_selected floor
    save
    quit
}

test_reaches_what_lies_beneath() {
    edit_yard '{"type": "object", "name": "lid", "model": "plank", "position": [100, -60]}'
    click_world 100 -60
    holding alt click_world 100 -60
    drag_world 105 -60 105 10
    save
    expect_item c position '[100,10]'
    expect_item lid position '[100,-60]'
    run_command select-same-model
    expect_selected "a b c"
    save
    quit
}

test_moves_snaps_and_copies_by_dragging() {
    edit_yard
    drag_world -200 -100 -190 0 -180 76
    holding ctrl drag_world -100 -80 -100 76
    hold_world 100 -60 130 -50
    xdotool keydown shift+alt
    point_world 200 -40
    let_go
    xdotool keyup shift+alt
    save
    expect '[.layers[0].items[1:][].position]' '[[-180,80],[-100,76],[100,-60],[200,-60]]'
    press ctrl+z ctrl+z
    hold_world -180 80 0 0
    press Escape
    let_go
    save
    expect '[.layers[0].items[1:][].position]' '[[-180,80],[-100,-80],[100,-60]]'
    quit
}

test_scales_and_rotates_by_handles() {
    edit_yard
    click_world 100 -60
    drag_world 120 -40 160 -20
    save
    expect_item c scale '[2,1.5]'
    expect_item c position '[120,-50]'
    holding shift drag_world 120 -104 180 -80 220 -46
    drag_world 120 -10 120 30
    save
    expect_item c rotation 90
    expect_item c scale '[3,1.5]'
    click_world -200 -100
    holding shift+alt drag_world -180 -100 -160 -100
    click_world -100 -80
    drag_world -100 -60 -100 -140
    save
    expect_item a scale '[2,2]'
    expect_item a position '[-200,-100]'
    expect_item b position '[-100,-120]'
    expect_item b 'scale[0] * .scale[1]' -1
    quit
}

test_transforms_several_items_on_the_grid() {
    edit_yard
    drag_world -260 -160 -60 -40
    holding shift drag_world -80 -60 60 -30
    save
    expect '[.layers[0].items[1:3][] | [.position, .scale]]' '[[[-180,-80],[2,2]],[[20,-40],[2,2]]]'
    holding shift drag_world -80 -144 20 -100 -78 60
    save
    expect '[.layers[0].items[1:3][] | [.position, (.rotation | fabs)]]' \
        '[[[20,-40],180],[[-180,-80],180]]'
    run_command snap-to-grid
    drag_world 108 -68 208 -168
    save
    expect_item c position '[204,-156]'
    quit
}

test_takes_a_group_whole_and_goes_into_it() {
    edit_yard
    drag_world -260 -160 -60 -40
    press ctrl+g Escape
    drag_world -200 -100 -200 -50
    double_click_world -100 -30
    press Right
    save
    expect_item a position '[-200,-50]'
    expect_item b position '[-99,-30]'
    press Escape
    expect_selected "a b"
    press ctrl+shift+g
    save
    expect_item a group null
    double_click_world 0 130
    eventually state_is tool "'vertices'"
    quit
}

test_settles_characters_and_follows_parallax() {
    edit_yard '{"type": "character", "name": "ada", "kind": "guard", "position": [0, 100],
        "patrol": false}' '{"name": "Far", "parallax": [0.5, 0.5], "items": [
        {"type": "object", "name": "far", "model": "crate", "position": [0, -160]}]}'
    drag_world 0 85 100 -150
    look_at 100 0 1
    drag_world 50 -160 150 -180
    save
    expect_item ada position '[100,-80]'
    expect_item far position '[100,-180]'
    quit
}

test_cuts_pastes_and_duplicates() {
    edit_yard
    click_world -200 -100
    press ctrl+x
    point_world 200 0
    press ctrl+v
    eventually enabled delete
    press Escape ctrl+shift+v
    settle
    eventually enabled delete
    press ctrl+d
    save
    expect '[.layers[0].items[3:][].position]' '[[200,0],[-200,-100],[-184,-100]]'
    expect '.models | length' 2
    quit
}

test_pastes_between_levels_and_refuses_rubbish() {
    edit_yard
    click_world -200 -100
    press ctrl+c ctrl+n
    eventually disabled delete
    click_world 120 40 3
    settle
    run_command paste
    eventually enabled delete
    press Escape
    run_command find-items
    xdotool type rubbish
    press ctrl+a ctrl+c Escape
    run_command paste
    settle
    level=$scratch/other.ldg.json
    activate_with_path save-to "$level"
    eventually test -s "$level"
    # The bar of tabs slides in meanwhile, and shifts the canvas down.
    expect '[(.models | keys), [.layers[].items[].position[0]]]' '[["crate"],[120]]'
    quit
}

test_drags_a_band_over_a_backdrop_and_snaps_to_it() {
    edit_yard '{"type": "polygon", "name": "sky", "points": [[-3000, -150], [3000, -150], [0, 900]]}'
    click_world 0 0
    press shift+Page_Down Escape
    drag_world -260 -120 -150 -190
    expect_selected a
    holding shift drag_world -200 -100 -197 -127
    save
    expect_item a position '[-200,-130]'
    expect_item sky position null
    quit
}

test_selects_a_character_by_its_route() {
    edit_yard '{"type": "character", "name": "ada", "kind": "guard", "position": [-250, 100]}'
    run_command generate
    eventually enabled vary-all
    state_is play false || run_command play
    click_world 0 101
    expect_selected floor
    press Escape
    click_world 0 95
    expect_selected ada
    save
    quit
}

test_nudges_turns_and_arranges() {
    edit_yard
    click_world -200 -100
    press Right Right shift+Down z shift+Page_Up
    save
    expect_item a position '[-198,-90]'
    expect_item a rotation 90
    expect_names "floor b c a"
    press ctrl+z ctrl+z ctrl+z
    drag_world -260 -160 160 0
    run_command align-top
    run_command distribute-horizontally
    press x
    save
    expect '[.layers[0].items[1:][].position]' '[[100,-100],[-50,-100],[-200,-100]]'
    quit
}

test_leaves_locked_and_hidden_items_alone() {
    edit_yard
    click_world -200 -100
    press ctrl+l
    click_world -100 -80
    press ctrl+h
    drag_world -200 -100 -100 -80
    press ctrl+a Delete
    save
    expect_names "a b"
    expect_item a position '[-200,-100]'
    press ctrl+shift+l ctrl+shift+h
    save
    expect '[.layers[0].items[] | .locked // .hidden]' '[null,null]'
    quit
}

run_test
