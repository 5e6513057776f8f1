#!/bin/bash
# The character and marker tools, the form for kinds, and libraries.
source "$(dirname "$0")/desktop.sh"

# A floor at y = 100, in a level with these further KEYS.
edit_floor() {
    edit_level <<EOF
{"format": "ledgework-level", "version": 1, ${1:-} "layers": [{"items": [
  {"type": "polygon", "points": [[-200, 100], [200, 100], [200, 200], [-200, 200]]}]}]}
EOF
}

open_kinds() {
    run_command kinds
    eventually in_front Kinds
    settle
}

test_stands_characters_on_the_ground() {
    edit_floor
    press h
    eventually state_is tool "'character'"
    click_world -100 -80
    click_world 0 130
    holding shift click_world 100 -50
    save
    expect '.kinds | keys' '["guard"]'
    expect '[.layers[0].items[1:][] | [.name, .position]]' \
        '[["guard",[-100,100]],["guard 2",[0,100]],["guard 3",[100,-50]]]'
    quit
}

test_marks_points_and_areas() {
    edit_floor
    press k
    eventually state_is tool "'marker'"
    click_world -100 -80
    drag_world 100 40 60 0 20 -20
    hold_world -200 -100 -150 -50
    press Escape
    let_go
    save
    expect '[.layers[0].items[1:][] | [.name, .position, .size]]' \
        '[["marker",[-100,-80],null],["area",[60,10],[80,60]]]'
    quit
}

test_edits_kinds_in_their_form() {
    edit_floor
    open_kinds
    press alt+a
    eventually enabled undo
    xdotool type 'o<g>re'
    press Tab Tab Tab
    xdotool type 40
    press Tab
    xdotool type 99
    press Return ctrl+z Escape
    eventually not in_front Kinds
    choose_tool character
    click_world 0 0
    save
    expect '.kinds' '{"o<g>re":{"movement":{"width":40}}}'
    expect '.layers[0].items[1].kind' '"o<g>re"'
    quit
}

test_edits_a_kinds_patrol_and_sight() {
    edit_floor '"kinds": {"ogre": {}},'
    open_kinds
    press alt+p
    settle # Tab goes by where the new page's fields lie
    xdotool key --repeat 7 Tab
    xdotool type 12
    xdotool key --repeat 4 Tab
    xdotool type 300
    press Tab
    xdotool type 45
    press Return ctrl+z Escape
    eventually not in_front Kinds
    save
    expect '.kinds.ogre' '{"patrol":{"lap":12},"sight":{"range":300}}'
    quit
}

test_turns_a_kinds_paths_on() {
    edit_floor '"kinds": {"ogre": {}},'
    open_kinds
    settle # Tab goes by where the fields lie
    xdotool key --repeat 26 Tab
    press space
    eventually enabled undo
    press Escape
    eventually not in_front Kinds
    save
    expect '.kinds.ogre' '{"paths":true}'
    quit
}

test_shares_a_kind_through_a_library() {
    echo '{"format": "ledgework-level", "version": 1}' >"$scratch/cast.ldg.json"
    edit_floor '"libraries": ["cast.ldg.json"], "kinds": {"ogre": {"color": "#102030"}},'
    open_kinds
    press alt+l
    answer 'Move to Library' Return Kinds
    press Escape
    eventually not in_front Kinds
    save
    expect '.kinds' '{}'
    level=$scratch/cast.ldg.json expect '.kinds' '{"ogre":{"color":"#102030"}}'
    quit
}

write_ogre() {
    echo '{"format": "ledgework-level", "version": 1, "kinds": {"ogre": {"color": "'"$1"'"}}}' \
        >"$scratch/cast.ldg.json"
}

test_follows_a_library_and_saves_to_it() {
    write_ogre '#111111'
    edit_floor '"libraries": ["cast.ldg.json"],'
    write_ogre '#222222'
    eventually enabled undo
    choose_tool character
    click_world 0 0
    open_kinds
    press Tab Tab
    xdotool type 40
    press ctrl+w
    eventually not in_front Kinds
    save
    expect '.kinds.ogre.library' '"cast.ldg.json"'
    level=$scratch/cast.ldg.json expect '.kinds.ogre' '{"color":"#222222","movement":{"width":40}}'
    quit
}

test_warns_of_a_missing_library() {
    echo '{"format": "ledgework-level", "version": 1, "libraries": ["gone.ldg.json"],
        "kinds": {"ogre": {"library": "gone.ldg.json"}},
        "layers": [{"items": [{"type": "character", "kind": "ogre"}]}]}' >"$level"
    start_editor "$level"
    answer 'Libraries Are Missing' Escape level.ldg.json
    save
    expect .kinds '{"ogre":{"library":"gone.ldg.json"}}'
    quit
}

test_refuses_the_level_as_its_own_library() {
    echo '{"format": "ledgework-level", "version": 1}' >"$scratch/cast.ldg.json"
    edit_floor '"libraries": ["cast.ldg.json"], "kinds": {"ogre": {"color": "#102030"}},'
    ln --symbolic --force level.ldg.json "$scratch/cast.ldg.json"
    cp "$level" "$scratch/before"
    open_kinds
    press alt+l
    answer 'Move to Library' Return 'Cannot Move to the Library'
    answer 'Cannot Move to the Library' Escape 'Move to Library'
    answer 'Move to Library' Escape Kinds
    press Escape
    eventually not in_front Kinds
    cmp "$level" "$scratch/before"
    save
    expect .kinds.ogre.color '"#102030"'
    quit
}

run_test
