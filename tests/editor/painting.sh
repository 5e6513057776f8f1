#!/bin/bash
# The Paint Ground tool.
# Usage: painting.sh EDITOR LEDGEWORK TEST
source "$(dirname "$0")/desktop.sh"

sky='.layers[0].items[0]'
left='.layers[1].items[0]'
right='.layers[1].items[1]'
# The left, top, right and bottom of an item's patches, in whole px.
extent='[.paint[].area[]] | transpose | [(.[] | min), (.[] | max)] | map(round)'
painted='[.layers[].items[] | select(.paint or .receives)] | length'

# From LEFT, TOP to RIGHT, BOTTOM, with more FIELDS.
box() {
    echo "{\"type\": \"polygon\", ${5:-} \"points\": [[$1, $2], [$3, $2], [$3, $4], [$1, $4]]}"
}

# Two blocks of ground before a sky. Their layer has these FIELDS.
paint_ground() {
    edit_level - <<<"{\"format\": \"ledgework-level\", \"version\": 1,
        \"receivers\": {\"snow\": {}, \"mud\": {}}, \"layers\": [
        {\"name\": \"Sky\", \"items\": [$(box -300 -200 300 200 '"collision": "none",')]},
        {\"name\": \"Ground\", ${1:-} \"items\": [$(box -300 0 0 200), $(box 0 0 300 200)]}]}"
    press e
    eventually state_is tool "'paint'"
}

test_brushes_across_items_in_one_step() {
    paint_ground
    hold_world -200 100 200 100
    press Escape
    let_go
    press bracketright
    holding shift drag_world -200 0 0 120 200 2
    save
    expect "$sky.paint" null
    expect "$left | $extent" '[-220,-4,4,20]'
    expect "$right | $extent" '[-4,-4,220,20]'
    run_command undo
    save
    expect "$painted" 0
    quit
}

test_erases_what_it_painted() {
    paint_ground
    save
    local first
    first=$(<"$level")
    drag_world -100 0 0 10 100 0
    press q bracketright bracketright
    drag_world -120 0 -10 5
    save
    expect "$left.paint" null
    expect "$right.paint | map(.receiver) | unique" '["snow"]'
    holding shift click_world 120 0
    save
    [[ $(<"$level") == "$first" ]] || fail 'erased paint stays in the file'
    run_command undo
    save
    expect "$painted" 1
    quit
}

test_fills_the_ground_under_the_pointer() {
    paint_ground
    click_world -100 50
    press q q
    click_world 0 -100
    click_world -200 100
    save
    expect "[$sky, $left, $right] | map(.receives)" '[null,["snow"],null]'
    expect "$left.paint" null
    run_command undo
    save
    expect "$left | $extent" '[-116,34,-84,66]'
    quit
}

test_leaves_a_locked_layer_alone() {
    paint_ground '"locked": true,'
    drag_world -200 0 200 0
    save
    expect "$painted" 0
    quit
}

run_test
