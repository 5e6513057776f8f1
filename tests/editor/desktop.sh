# shellcheck shell=bash
# A private desktop for one test of the real window, and the means to work it. Nothing here waits
# for a fixed time: it polls. A script of tests sources this, defines a function test_NAME for each,
# and ends with run_test. Its usage is: SCRIPT EDITOR LEDGEWORK TEST
set -euE
# shellcheck disable=SC2034 # the tests use it
ledgework=$2
editor=$1 test_name=$3
here=$(realpath "$(dirname "${BASH_SOURCE[0]}")") # Openbox reads its settings from another folder
scratch=$(mktemp -d)
started=()

stop_all() {
    kill "${started[@]}" 2>/dev/null || true
    wait
    rm -rf "$scratch"
}
trap stop_all EXIT
trap 'exit 1' INT TERM
trap '((BASH_SUBSHELL)) || echo "failed in ${FUNCNAME[*]}, at lines ${BASH_LINENO[*]}" >&2' ERR

fail() {
    echo "$*" >&2
    exit 1
}

# Runs a command until it succeeds. The deadline only ends a test that has already gone wrong.
eventually() {
    local deadline=$((SECONDS + ${LDG_PATIENCE:-60}))
    until "$@"; do
        ((SECONDS < deadline)) || fail "never came true at line ${BASH_LINENO[0]}: $*"
        sleep 0.05
    done
}

not() {
    ! "$@"
}

has_window_manager() {
    xprop -root _NET_SUPPORTING_WM_CHECK | grep --quiet 'window id'
}

start_desktop() {
    export HOME=$scratch XDG_RUNTIME_DIR=$scratch
    unset XDG_CONFIG_HOME XDG_DATA_HOME XDG_CACHE_HOME XDG_STATE_HOME WAYLAND_DISPLAY GDK_SCALE
    export GDK_BACKEND=x11 GSK_RENDERER=cairo GTK_A11Y=none GSETTINGS_BACKEND=memory \
        GIO_USE_VFS=local ADW_DISABLE_PORTAL=1 GDK_DEBUG=gl-disable G_DEBUG=fatal-warnings
    export G_SLICE=always-malloc # or LeakSanitizer would not see leaked objects
    # GTK leaks a date each time that it weeds the recent files by age.
    mkdir -p "$HOME/.config/gtk-4.0"
    printf '[Settings]\ngtk-recent-files-max-age=-1\n' >>"$HOME/.config/gtk-4.0/settings.ini"
    Xvfb -displayfd 3 -screen 0 1600x900x24 -nolisten tcp -noreset 3>"$scratch/display" &
    started+=($!)
    eventually test -s "$scratch/display"
    DISPLAY=:$(<"$scratch/display")
    export DISPLAY
    # No other service can be started on this bus, so the editor is alone on it.
    dbus-daemon --config-file="$here/bus.conf" --print-address=3 3>"$scratch/address" &
    started+=($!)
    eventually test -s "$scratch/address"
    DBUS_SESSION_BUS_ADDRESS=$(<"$scratch/address")
    export DBUS_SESSION_BUS_ADDRESS
    openbox --config-file "$here/openbox.xml" &
    started+=($!)
    eventually has_window_manager
}

run_test() {
    start_desktop
    "test_${test_name//-/_}"
}

# ---- The editor ----

# Calls a method of the window's actions.
call() {
    local method=$1
    shift
    gdbus call --session --dest org.ledgework.Editor --object-path /org/ledgework/Editor/window/1 \
        --method "org.gtk.Actions.$method" "$@" 2>/dev/null
}

enabled() {
    [[ $(call Describe "$1") == '((true,'* ]]
}

disabled() {
    [[ $(call Describe "$1") == '((false,'* ]]
}

state() {
    call Describe "$1" | sed 's/.*\[<\(.*\)>\].*/\1/'
}

state_is() {
    [[ $(state "$1") == "$2" ]]
}

# For what the file chooser would do, since it takes typed paths unreliably.
activate_with_path() {
    call Activate "$1" "[<b'$2'>]" '{}' >/dev/null
}

# The window with the keyboard has this title.
in_front() {
    [[ $(xdotool getactivewindow getwindowname 2>/dev/null) == "$1" ]]
}

# For one that has no title.
dialog_in_front() {
    local active
    active=$(xdotool getactivewindow 2>/dev/null) && ((active != window))
}

start_editor() {
    "$editor" "$@" &
    editor_pid=$!
    started+=("$editor_pid")
    eventually enabled open
    eventually xdotool getactivewindow >/dev/null 2>&1
    window=$(xdotool getactivewindow)
}

# GTK leaks in its file chooser, and when it reads another program's clipboard, from libraries whose
# stacks a suppression cannot match.
allow_leaks() {
    export LSAN_OPTIONS=detect_leaks=0
}

editor_runs() {
    kill -0 "$editor_pid" 2>/dev/null
}

# The editor ends by itself and with status 0, so with no warning and no sanitizer's report.
expect_exit() {
    eventually not editor_runs
    wait "$editor_pid" || fail "the editor ended with status $?"
}

quit() {
    press ctrl+q
    expect_exit
}

# Answers the dialog of that TITLE with a KEY, and expects the window of another TITLE after it.
answer() {
    eventually in_front "$1"
    press "$2"
    eventually in_front "$3"
}

open_level() {
    start_editor "$1"
    eventually in_front "$(basename "$1")"
}

# ---- Keys and the mouse ----

press() {
    xdotool key "$@"
}

# Moves the pointer to X, Y from the middle of the window.
point_at() {
    local WIDTH HEIGHT
    eval "$(xdotool getwindowgeometry --shell "$window" | grep -e WIDTH -e HEIGHT)"
    xdotool mousemove --window "$window" $((WIDTH / 2 + $1)) $((HEIGHT / 2 + $2))
}

click_at() {
    point_at "$1" "$2"
    xdotool click 1
}

# With BUTTON, from X, Y to X, Y.
drag() {
    point_at "$2" "$3"
    xdotool mousedown "$1"
    point_at $((($2 + $4) / 2)) $((($3 + $5) / 2))
    point_at "$4" "$5"
    xdotool mouseup "$1"
}

source "$here/editing.sh"
