# shellcheck shell=bash disable=SC2154 # desktop.sh sets $scratch and $window
# Editing a level by its own coordinates, in px with y down. For example:
#
#     test_draws_a_rectangle() {
#         edit_empty_level
#         choose_tool rectangle
#         holding ctrl drag_world -100 0 100 50
#         save
#         expect '.layers[0].items | length' 1
#         quit
#     }
#
# At the start the origin is at the middle of the canvas, at 100%, and all of -320..320 by -220..220
# shows. Save before `quit`, or the editor asks.

level=$scratch/level.ldg.json

# Edits a copy of FILE, or what comes on the standard input. It is $level, in $scratch.
edit_level() {
    cat "$@" >"$level"
    open_level "$level"
    state_is play false || run_command play
    look_at 0 0 1
}

edit_empty_level() {
    edit_level - <<<'{"format": "ledgework-level", "version": 1, "layers": [{"name": "Ground"}]}'
}

# ---- Commands ----

has_located() {
    location=$(state locate | tr -d '(,)')
    [[ $location == "$1 "* ]]
}

# Waits until the editor has handled all input so far, and notes where the world is on the screen.
settle() {
    question=$((${question:-0} + 1))
    call Activate locate "[<$question>]" '{}' >/dev/null
    eventually has_located "$question"
}

# Runs the command of that ID, with a PARAMETER as a GVariant if it takes one.
run_command() {
    settle
    eventually enabled "$1"
    call Activate "$1" "[${2:+<$2>}]" '{}' >/dev/null
}

choose_tool() {
    run_command tool "'$1'"
    eventually state_is tool "'$1'"
}

# Puts X, Y at the middle of the canvas, at a ZOOM.
look_at() {
    run_command look-at "@(ddd) ($1, $2, $3)"
}

# ---- The mouse ----

move_to() {
    local x y
    read -r x y < <(LC_ALL=C awk -v x="$1" -v y="$2" \
        '{ printf "%.0f %.0f\n", $2 + x * $4, $3 + y * $4 }' <<<"$location")
    xdotool mousemove --window "$window" "$x" "$y"
}

point_world() {
    settle
    move_to "$1" "$2"
}

# At X, Y, with the primary button or another BUTTON.
click_world() {
    point_world "$1" "$2"
    xdotool click "${3:-1}"
}

double_click_world() {
    point_world "$1" "$2"
    xdotool click --repeat 2 --delay 20 1
}

# Presses at X, Y and moves through each further X, Y. The button stays down until `let_go`.
hold_world() {
    point_world "$1" "$2"
    xdotool mousedown 1
    while shift 2 && (($#)); do
        point_world "$1" "$2"
    done
}

let_go() {
    xdotool mouseup 1
}

drag_world() {
    hold_world "$@"
    let_go
}

# Runs the rest with KEYS held, as in: holding shift+alt click_world 0 0
holding() {
    xdotool keydown "$1"
    "${@:2}"
    xdotool keyup "$1"
}

# ---- The saved level ----

is_replaced() {
    [[ $(stat --format %i "$level") != "$1" ]]
}

save() {
    local before
    before=$(stat --format %i "$level")
    run_command save
    eventually is_replaced "$before"
    eventually enabled save
}

# What a jq FILTER gives for the saved level, on one line.
query() {
    jq --compact-output "$1" "$level"
}

# Saves, and says whether FILTER gives this TEXT. For a step that comes from a thread.
saves() {
    save
    [[ $(query "$1") == "$2" ]]
}

# That FILTER gives this TEXT.
expect() {
    [[ $(query "$1") == "$2" ]] || fail "$1 is $(query "$1"), not $2"
}
