#!/bin/bash
# Importing maps, refreshing levels from them, and painting tiles.
# Usage: importing.sh EDITOR LEDGEWORK TEST
source "$(dirname "$0")/desktop.sh"

map=$scratch/map.tmx
guard='<object id="1" name="Gus" class="enemy" x="16" y="16" width="10" height="16"/>'

# Three rows of eight tiles, of which the last has these CELLS, and a coin at X.
write_map() {
    cp "$here/../formats/maps/tiles.png" "$scratch"
    cat >"$map.new" <<END
<map version="1.9" orientation="orthogonal" width="8" height="3" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16" tilecount="8" columns="4">
<image source="tiles.png" width="64" height="32"/></tileset>
<layer id="1" name="Ground" width="8" height="3">
<data encoding="csv">0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,$1</data></layer>
<objectgroup id="2" name="Things">$guard<object id="2" name="coin" x="$2" y="8"><point/></object>
</objectgroup></map>
END
    mv "$map.new" "$map"
}

edit_imported_level() {
    write_map 1,1,1,1,1,1,1,2 100
    "$ledgework" patrol "$map" -o "$scratch/imported.ldg.json" >/dev/null 2>&1
    edit_level "$scratch/imported.ldg.json"
    look_at 64 0 3
}

tiles='[.layers[0].items[].model | ltrimstr("tiles ")] | join(" ")'
coin='.layers[1].items[] | select(.name == "coin") | .position[0]'

test_imports_by_the_rules_that_are_chosen() {
    write_map 1,1,1,1,1,1,1,2 100
    start_editor "$map"
    eventually in_front "Import a Map"
    press alt+p alt+i
    eventually in_front "• map.tmx"
    window=$(xdotool getactivewindow)
    eventually enabled vary-all
    activate_with_path save-to "$level"
    eventually in_front level.ldg.json
    expect '[.origin.source, .origin.rules.filter]' '["map.tmx","smooth"]'
    "$ledgework" check "$level"

    run_command import-rules
    eventually in_front "Import a Map"
    press alt+p alt+a
    eventually in_front "• level.ldg.json"
    save
    expect '[.filter, .origin.rules.filter]' '["nearest","nearest"]'
    quit
}

test_refuses_a_map_and_cancels_an_import() {
    echo '<map orientation="isometric" tilewidth="16" tileheight="8"/>' >"$map"
    start_editor "$map"
    answer "Could Not Import the Map" Escape Ledgework
    write_map 1,1,1,1,1,1,1,2 100
    activate_with_path open-path "$map"
    answer "Import a Map" Escape Ledgework
    quit
}

test_follows_its_map_and_asks_about_a_clash() {
    edit_imported_level
    write_map 1,1,1,1,1,1,3,2 100
    eventually saves "$tiles" '"0 0 0 0 0 0 2 1"'
    press ctrl+z
    eventually saves "$tiles" '"0 0 0 0 0 0 0 1"'
    press ctrl+alt+r
    eventually saves "$tiles" '"0 0 0 0 0 0 2 1"'

    click_world 100 8
    press Right
    eventually saves "$coin" 101
    write_map 1,1,1,1,1,1,3,2 60
    answer "Whose Changes Stand?" alt+k "• level.ldg.json"
    save
    expect "$coin" 101
    write_map 1,1,1,1,1,1,3,2 70
    answer "Whose Changes Stand?" alt+t "• level.ldg.json"
    save
    expect "$coin" 70
    quit
}

test_paints_fills_and_erases_tiles() {
    edit_imported_level
    choose_tool tiles
    holding alt click_world 120 40
    drag_world 8 40 40 40
    save
    expect "$tiles" '"1 1 1 0 0 0 0 1"'

    press q
    drag_world 72 -24 88 -8
    save
    expect '[.layers[0].items[8:][] | .position]' '[[72,-24],[88,-24],[72,-8],[88,-8]]'

    press q
    holding shift drag_world 72 -24 104 40
    save
    expect "$tiles" '"1 1 1 0 1"'
    press ctrl+z ctrl+z ctrl+z
    eventually saves "$tiles" '"0 0 0 0 0 0 0 1"'
    quit
}

test_slices_a_tileset_and_paints_a_block() {
    cp "$here/../formats/maps/tiles.png" "$scratch"
    edit_empty_level
    activate_with_path add-tileset "$scratch/tiles.png"
    eventually state_is tool "'tiles'"
    settle
    drag 1 400 20 470 20
    click_world 8 8
    save
    expect '[.layers[0].items[] | .position]' '[[8,8],[24,8]]'
    expect '.models | length' 2
    quit
}

run_test
