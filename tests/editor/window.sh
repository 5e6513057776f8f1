#!/bin/bash
# Works the real window with the mouse and keys, and checks its actions and the files that it saves.
# Usage: window.sh EDITOR LEDGEWORK TEST
source "$(dirname "$0")/desktop.sh"

# The yard's one character stands at the middle of its bounds, and has no patrol.
yard=$scratch/yard.ldg.json
cp "$here/yard.ldg.json" "$yard"
ada='<i>ada'

generate() {
    press F5
    eventually in_front "• $(basename "$1")"
}

lap_of() {
    "$ledgework" trace "$1" --character "$ada"
}

has_lap() {
    lap_of "$1" >/dev/null 2>&1
}

# The world's origin has moved by X, Y on the screen since `mark`, to within a rounding.
has_moved_by() {
    settle
    LC_ALL=C awk -v x="$1" -v y="$2" '{ exit ($6 - $2 - x) ^ 2 + ($7 - $3 - y) ^ 2 > 2 }' \
        <<<"$marked $location"
}

mark() {
    settle
    marked=$location
}

test_starts_empty_and_opens_a_level() {
    allow_leaks
    start_editor
    eventually in_front Ledgework
    disabled save
    press ctrl+o
    answer 'Open Level' Escape Ledgework
    activate_with_path open-path "$yard"
    eventually in_front yard.ldg.json
    eventually enabled generate
    disabled vary-all
    press ctrl+question
    eventually dialog_in_front
    press Escape
    eventually in_front yard.ldg.json
    quit
}

test_pans_by_dragging_scrolling_and_keys() {
    edit_level "$here/yard.ldg.json"
    mark
    holding space drag 1 -200 0 0 100
    eventually has_moved_by 200 100
    drag 2 200 0 -200 -100
    eventually has_moved_by -200 0
    press Left Left Up
    eventually has_moved_by -72 64
    xdotool click --repeat 3 7
    eventually has_moved_by -216 64
    hold_world 200 150 700 150 # past the edge of the canvas, which then scrolls
    eventually not has_moved_by -216 64
    press Escape
    let_go
    quit
}

test_zooms_about_the_pointer() {
    edit_level "$here/yard.ldg.json"
    mark
    point_world 256 0
    xdotool click --repeat 3 4
    eventually state_is zoom 2.0
    eventually has_moved_by -256 0
    press plus
    eventually state_is zoom 3.0
    press minus minus
    eventually state_is zoom 1.5
    press f
    eventually not state_is zoom 1.5
    click_world 0 -20
    eventually enabled vary-selected
    quit
}

test_plays_and_pauses() {
    "$ledgework" patrol "$yard"
    open_level "$yard"
    eventually state_is play true
    eventually enabled rewind
    press space
    eventually state_is play false
    press Home
    eventually disabled rewind
    holding space drag 1 0 0 50 50 # a pan, which must not play
    settle
    state_is play false
    press space
    eventually enabled rewind
    press F10
    settle
    press Escape # the menu's button must not take Space, once the menu has closed
    settle
    press space
    eventually state_is play false
    quit
}

test_generates_varies_and_saves_patrols() {
    open_level "$yard"
    generate "$yard"
    eventually state_is play true
    press ctrl+s
    eventually in_front yard.ldg.json
    "$ledgework" patrol "$here/yard.ldg.json" -o "$scratch/expected.ldg.json"
    cmp "$yard" "$scratch/expected.ldg.json"

    press ctrl+shift+r
    eventually in_front '• yard.ldg.json'
    press ctrl+s
    eventually in_front yard.ldg.json
    has_lap "$yard"
    not cmp --quiet "$yard" "$scratch/expected.ldg.json"
    quit
}

# Each character moves in its own way and so needs its own graph: that is minutes of work.
write_slow_level() {
    echo '{"format": "ledgework-level", "version": 1, "kinds": {'
    for ((i = 0; i < 500; i++)); do
        echo "\"$i\": {\"movement\": {\"jump_height\": 100.$i}},"
    done
    echo '"spare": {}}, "models": {"ledge": {"size": [80, 10]}}, "layers": [{"items": ['
    for ((i = 0; i < 10000; i++)); do
        local x=$((i % 100 * 140)) y=$((90 * (i / 100)))
        ((i >= 500)) || echo "{\"type\": \"character\", \"kind\": \"$i\", \"position\": [$x, $((y - 5))]},"
        echo "{\"type\": \"object\", \"model\": \"ledge\", \"position\": [$x, $y]},"
    done
    echo '{"type": "marker", "position": [0, 0]}]}]}'
}

test_cancels_a_search() {
    write_slow_level >"$scratch/slow.ldg.json"
    open_level "$scratch/slow.ldg.json"
    press F5
    eventually enabled cancel
    disabled generate
    press Escape
    eventually enabled generate
    disabled vary-all
    in_front slow.ldg.json
    press F5
    eventually enabled cancel
    quit
}

# A Soldat map with nothing in it.
write_map() {
    printf '\x0b\0\0\0'
    head -c 88 /dev/zero
    printf '\x32\0\0\0\x19\0\0\0'
    head -c $((51 * 51 * 2 + 5 * 4)) /dev/zero
}

accept_suggestion() {
    not in_front 'Save Level' || press Return
    test -e "$1"
}

test_saves_an_import_under_a_new_name() {
    allow_leaks
    write_map >"$scratch/map.pms"
    open_level "$scratch/map.pms"
    press ctrl+s
    eventually in_front 'Save Level'
    eventually accept_suggestion "$scratch/map.ldg"
    eventually in_front map.ldg
    write_map | cmp - "$scratch/map.pms"

    eventually enabled save-as-text
    activate_with_path save-to "$scratch/map.ldg.json"
    eventually in_front map.ldg.json
    "$ledgework" convert "$scratch/map.ldg" "$scratch/expected.ldg.json"
    cmp "$scratch/map.ldg.json" "$scratch/expected.ldg.json"
    quit
}

test_keeps_the_level_when_a_file_is_bad() {
    open_level "$yard"
    echo '{"<b>": ' >"$scratch/<bad> & cut.ldg.json"
    activate_with_path open-path "$scratch/<bad> & cut.ldg.json"
    answer 'Could Not Open the Level' Escape yard.ldg.json

    generate "$yard"
    activate_with_path save-to "$scratch/no/such/folder.ldg"
    answer 'Could Not Save the Level' Escape '• yard.ldg.json'
    activate_with_path save-to "$scratch/<good> & whole.ldg"
    eventually in_front '<good> & whole.ldg'
    has_lap "$scratch/<good> & whole.ldg"
    quit
}

test_lists_missing_pictures() {
    sed -i '0,/"polygon"/s//"polygon", "texture": "<gone>.png"/' "$yard"
    open_level "$yard"
    eventually enabled missing-pictures
    call Activate missing-pictures '[]' '{}' >/dev/null
    answer 'Missing Files' Escape yard.ldg.json
    quit
}

test_asks_before_changes_are_lost() {
    open_level "$yard"
    generate "$yard"
    press ctrl+w
    answer 'Save Changes?' Escape '• yard.ldg.json'
    press ctrl+w
    answer 'Save Changes?' alt+d Ledgework
    cmp "$yard" "$here/yard.ldg.json"
    activate_with_path open-path "$yard"
    eventually in_front yard.ldg.json

    generate "$yard"
    press ctrl+q
    eventually in_front 'Save Changes?'
    press Return
    expect_exit
    has_lap "$yard"
}

test_closes_without_saving_when_told_to() {
    open_level "$yard"
    generate "$yard"
    press ctrl+q
    eventually in_front 'Save Changes?'
    press alt+d
    expect_exit
    cmp "$yard" "$here/yard.ldg.json"
}

run_test
