#!/bin/bash
# Tabs, files that change on disk, recovery, the menus and the palette.
source "$(dirname "$0")/desktop.sh"

drag_source=${4:-}
items='[.layers[].items[]?] | length'

# A change that needs no particular tool: the yard's character gets a lap.
change() {
    run_command generate
    eventually in_front "• $1"
    run_command play
}

has_lap() {
    "$ledgework" trace "$1" --character '<i>ada' >/dev/null 2>&1
}

test_keeps_levels_in_tabs() {
    cp "$here/yard.ldg.json" "$scratch/other.ldg.json"
    ln -s other.ldg.json "$scratch/link.ldg.json"
    edit_level "$here/yard.ldg.json"
    change level.ldg.json
    activate_with_path open-path "$scratch/other.ldg.json"
    eventually in_front other.ldg.json
    disabled undo
    press ctrl+n
    eventually in_front 'Untitled Level'
    activate_with_path open-path "$scratch/link.ldg.json"
    eventually in_front other.ldg.json
    drag 1 0 -290 0 420 # its tab, right out of the window, which must keep it
    press ctrl+w
    eventually in_front 'Untitled Level'
    press ctrl+q
    answer 'Save Changes?' Escape '• level.ldg.json'
    press ctrl+z
    eventually in_front level.ldg.json
    press ctrl+shift+z
    eventually in_front '• level.ldg.json'
    press ctrl+w
    answer 'Save Changes?' Return 'Untitled Level'
    has_lap "$level"
    press ctrl+w
    eventually in_front Ledgework
    quit
    grep --quiet other.ldg.json "$scratch/.local/share/recently-used.xbel"
}

test_saves_a_new_level_and_an_example_under_new_names() {
    allow_leaks
    local example=$scratch/share/ledgework/examples/yard/yard.ldg.json
    install -D "$here/yard.ldg.json" "$example"
    export XDG_DATA_DIRS=$scratch/share:/usr/local/share:/usr/share
    open_level "$example"
    press ctrl+s
    answer 'Save Level' Escape yard.ldg.json
    press ctrl+n
    eventually in_front 'Untitled Level'
    press ctrl+s
    answer 'Save Level' Escape 'Untitled Level'
    activate_with_path save-to "$level"
    eventually in_front level.ldg.json
    expect '.layers | length' 1
    quit
}

rewrite() {
    query "$1" >"$scratch/next"
    cat "$scratch/next" >"$level"
}

test_reloads_a_level_that_changes_on_disk() {
    edit_level "$here/yard.ldg.json"
    rewrite '.name = "first"'
    eventually enabled undo
    change level.ldg.json
    rewrite '.name = "second"'
    answer 'Reload the Level?' Escape '• level.ldg.json'
    save
    expect .name '"first"'

    press ctrl+z
    eventually in_front '• level.ldg.json'
    rewrite '.name = "third"'
    answer 'Reload the Level?' alt+r level.ldg.json
    echo '{"cut' >"$level"
    answer 'Could Not Reload the Level' Escape level.ldg.json
    save
    expect .name '"third"'
    expect "$items" 5
    quit
}

test_counts_a_level_whose_file_is_deleted_as_unsaved() {
    edit_level "$here/yard.ldg.json"
    mv "$level" "$scratch/away"
    eventually in_front '• level.ldg.json'
    mv "$scratch/away" "$level"
    eventually in_front level.ldg.json
    rm "$level"
    eventually has_copy
    press ctrl+q
    eventually in_front 'Save Changes?'
    press Return
    expect_exit
    expect "$items" 5
}

click_opens_the_yard() {
    in_front yard.ldg.json && return
    click_at 200 90
    false
}

test_opens_an_example_from_the_welcome_page() {
    mkdir -p "$scratch/examples/bad" "$scratch/examples/yard"
    echo '{"cut' >"$scratch/examples/bad/bad.ldg.json"
    jq '.name = "<b>Yard &"' "$here/yard.ldg.json" >"$scratch/examples/yard/yard.ldg.json"
    LEDGEWORK_EXAMPLES=$scratch/examples start_editor
    eventually click_opens_the_yard
    press ctrl+w
    eventually in_front Ledgework
    quit
}

write_picture() {
    echo '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"/>' >"$scratch/soil.svg"
}

edit_textured_yard() {
    edit_level < <(jq '.layers[0].items[0].texture = "soil.svg"' "$here/yard.ldg.json")
}

test_reloads_a_picture_that_changes_on_disk() {
    edit_textured_yard
    enabled missing-pictures
    write_picture
    eventually disabled missing-pictures
    in_front level.ldg.json
    quit
}

has_copy() {
    compgen -G "$scratch/.local/state/ledgework/recovery/*.unsaved" >/dev/null
}

test_recovers_work_after_being_killed() {
    write_picture
    edit_textured_yard
    change level.ldg.json
    eventually has_copy
    kill -9 "$editor_pid"
    wait "$editor_pid" || true
    not has_lap "$level"

    "$editor" "$level" &
    editor_pid=$!
    started+=("$editor_pid")
    answer 'Recover Unsaved Work?' Return '• level.ldg.json'
    disabled missing-pictures
    save
    has_lap "$level"
    expect '.layers[0].items[0].texture' '"soil.svg"'
    not has_copy
    press ctrl+w
    eventually in_front Ledgework
    quit
}

test_recovers_work_that_was_still_held_at_the_start() {
    edit_level "$here/yard.ldg.json"
    change level.ldg.json
    eventually has_copy
    kill -9 "$editor_pid"
    wait "$editor_pid" || true

    local locks=("$scratch"/.local/state/ledgework/recovery/*.lock)
    exec 9<"${locks[0]}"
    flock 9
    start_editor
    in_front Ledgework
    flock --unlock 9
    answer 'Recover Unsaved Work?' alt+d Ledgework
    not has_copy
    quit
}

# Nothing tells when the two windows have agreed on a drag, so one may come to nothing.
drop_opens() {
    local x
    in_front "$2" && return
    xdotool mousemove --window "$1" 20 20 mousedown 1 mousemove --window "$1" 60 40
    for x in {-40..40..4}; do
        point_at "$x" 0
    done
    xdotool mouseup 1 windowactivate --sync "$window"
    # A second drop that is still being read when the window closes makes GTK complain.
    for x in {1..100}; do
        in_front "$2" && return
        sleep 0.05
    done
    return 1
}

drop_file() {
    local source
    "$drag_source" "$1" &
    started+=($!)
    eventually in_front Files
    source=$(xdotool getactivewindow)
    xdotool windowmove --sync "$source" 0 $((${#started[@]} * 70))
    eventually drop_opens "$source" "$(basename "$1")"
}

test_opens_levels_that_are_dropped() {
    allow_leaks
    cp "$here/yard.ldg.json" "$scratch/on the welcome.ldg.json"
    cp "$here/yard.ldg.json" "$scratch/on the canvas.ldg.json"
    start_editor
    drop_file "$scratch/on the welcome.ldg.json"
    drop_file "$scratch/on the canvas.ldg.json"
    quit
}

test_runs_a_command_from_the_palette() {
    edit_level "$here/yard.ldg.json"
    press ctrl+k
    xdotool type 'gen pat'
    press Return
    eventually in_front '• level.ldg.json'
    state_is routes true # the letters went to the palette alone
    press ctrl+shift+p Escape ctrl+z
    eventually in_front level.ldg.json
    quit
}

test_selects_what_a_right_click_is_on() {
    edit_level "$here/yard.ldg.json"
    click_world 0 -20 3
    eventually enabled vary-selected
    press Escape
    settle
    enabled vary-selected
    click_world -200 -100 3
    eventually disabled deselect
    press Escape
    quit
}

test_asks_when_the_file_of_recovered_work_has_changed() {
    edit_level "$here/yard.ldg.json"
    change level.ldg.json
    eventually has_copy
    kill -9 "$editor_pid"
    wait "$editor_pid" || true
    jq '.name = "Theirs"' "$here/yard.ldg.json" >"$level"

    "$editor" &
    editor_pid=$!
    started+=("$editor_pid")
    answer 'Recover Unsaved Work?' Return 'Reload the Level?'
    answer 'Reload the Level?' alt+r level.ldg.json
    save
    expect .name '"Theirs"'
    run_command undo
    save
    has_lap "$level"
    quit
}

test_opens_the_context_menu_with_a_key() {
    local key
    edit_level "$here/yard.ldg.json"
    for key in Menu shift+F10; do
        run_command select-all
        point_world -200 -100
        press "$key"
        settle
        press Escape # closes the menu, and so leaves the selection
        settle
        enabled copy
        press Escape
        eventually disabled copy
    done
    quit
}

run_test
