#!/bin/bash
# Playtests. They are paused and stepped with the full stop, so the machine's speed has no say.
source "$(dirname "$0")/desktop.sh"

readonly off=0 plays=2 replays=3 on_ground=0

# Sets $mode, $tick, $x, $y, $stance, $finds, $setbacks and $finished. Places are in whole px.
# shellcheck disable=SC2034 # conditions use them
look() {
    call Activate playtest-status '[]' '{}' >/dev/null
    read -r mode tick x y stance finds setbacks finished < <(
        state playtest-status | tr -d '(,)' |
            LC_ALL=C awk '{ printf "%d %d %.0f %.0f %d %d %d %d\n", $1, $2, $3, $4, $5, $6, $7, $8 == "true" }')
}

# Whether an arithmetic CONDITION on those holds.
finds_that() {
    look
    (($1))
}

check() {
    finds_that "$1" ||
        fail "at line ${BASH_LINENO[0]}, not $1: tick $tick, at $x, $y, with $finds finds and $setbacks setbacks"
}

# Starts with KEY, and pauses at tick 0.
start_paused() {
    settle
    press "$1"
    eventually finds_that "mode >= $plays"
    press p Home
    settle
    check 'tick == 0'
}

stop_playing() {
    press Escape
    eventually finds_that "mode == $off"
}

# Plays so many TICKS with the KEYS held.
play() {
    local ticks=$1 end=$((tick + $1))
    shift
    ((ticks > 0)) || return 0
    (($# == 0)) || xdotool keydown "$@"
    xdotool key --delay 0 --repeat "$ticks" --repeat-delay 0 period
    (($# == 0)) || xdotool keyup "$@"
    eventually finds_that "tick >= $end"
}

# At the explorer's 220 px/s.
run_to() {
    if (($1 > x)); then
        play $((($1 - x) * 60 / 220)) Right
    else
        play $(((x - $1) * 60 / 220)) Left
    fi
}

land() {
    while ((stance != on_ground)); do
        play 4
    done
}

# A full jump, for so many TICKS with the KEYS held, and then down.
leap() {
    play "$@" space
    land
}

leap_twice() {
    play 24 "$1" space
    play 1 "$1"
    leap 30 "$1"
}

# The lift takes 540 ticks for a round. Waits for that TICK of one.
await_lift() {
    play $((($1 - tick % 540 + 540) % 540))
}

test_plays_the_temple_to_its_end() {
    cp -r "$here/../../examples/temple" "$scratch"
    level=$scratch/temple/temple.ldg.json
    open_level "$level"
    save
    cp "$level" "$scratch/before"
    start_paused F12

    run_to -720; leap 20; leap 26 Right
    run_to -650; leap 26 Left; run_to -815
    check 'finds == 1 && y == -166' # the jade key
    run_to -124; land
    check 'y == 220' # through its door, and down into the crypt
    run_to -45; leap 30 Right; run_to 190; leap 32 Right; run_to 420
    check 'finds == 2' # the gloves
    run_to 298; leap 32 Left; run_to 52; leap 30 Left; run_to -124
    play 110 Up; leap 20 Right; run_to 540
    check 'y == 0'
    await_lift 490; run_to 608; await_lift 250; run_to -200
    check 'y == -280' # by the lift
    play 120 Up; run_to 0
    check 'finds == 3 && y == -520' # the feather
    run_to -260; land; run_to -356; leap_twice Left; run_to -590
    check 'finds == 4' # the sun key
    run_to -534; leap_twice Right; run_to -200; play 120 Up
    check '!finished'
    run_to 360
    check 'finished && setbacks == 0'

    stop_playing
    eventually enabled trail-replay
    disabled undo
    in_front temple.ldg.json
    save
    cmp "$level" "$scratch/before"
    quit
}

# A yellow door at 100, its key at -200, a hazard at 250, and a hero at -100 who runs 4 px a tick.
edit_yard() {
    edit_level - <<<'{"format": "ledgework-level", "version": 1,
        "kinds": {"hero": {}, "snail": {"movement": {"run_speed": 120}}}, "layers": [{"items": [
        {"type": "polygon", "points": [[-300, 100], [300, 100], [300, 140], [-300, 140]]},
        {"type": "polygon", "points": [[100, -100], [160, -100], [160, 100], [100, 100]],
         "door": "gate", "color": "#ffff00"},
        {"type": "polygon", "points": [[250, 90], [300, 90], [300, 100], [250, 100]], "collision": "hazard"},
        {"type": "marker", "name": "key", "position": [-200, 80], "opens": ["gate"]},
        {"type": "character", "kind": "hero", "position": [-100, 100], "patrol": false}]}]}'
}

shows_door() {
    run_command sample '@(dd) (130, -60)'
    [[ $(state sample) == *" $((0xffffff00)))" ]]
}

test_opens_a_door_and_rewinds() {
    edit_yard
    start_paused F12
    eventually shows_door
    play 25 Left
    check 'finds == 1'
    eventually not shows_door
    play 140 Right
    check 'setbacks == 1 && x < 200'
    xdotool keydown r
    eventually finds_that 'tick == 0'
    xdotool keyup r
    check 'finds == 0 && setbacks == 0 && x == -100'
    eventually shows_door
    quit
}

test_plays_from_the_pointer_as_any_kind() {
    edit_yard
    point_world 130 0
    press shift+F12
    settle
    check "mode == $off" # inside the door
    point_world 0 -50
    start_paused shift+F12
    play 10 Right
    check 'x == 40 && y == 100'
    press k
    eventually finds_that 'tick == 0'
    play 10 Right
    check 'x == 20'
    run_command playtest-pickups
    eventually finds_that 'finds == 1 && x == 0'
    quit
}

test_keeps_the_level_from_a_players_keys() {
    edit_yard
    click_world -100 80
    start_paused F12
    press Delete ctrl+a ctrl+x ctrl+d F5
    click_at 0 0
    xdotool keydown Right
    run_command playtest-stop
    xdotool keydown Right keyup Right # as when it repeats
    settle
    disabled undo
    press Right
    eventually enabled undo
    save
    quit
}

test_reloads_only_afterwards() {
    edit_yard
    start_paused F12
    jq '.name = "Changed"' "$level" >"$scratch/changed"
    mv "$scratch/changed" "$level"
    play 60 Right
    check "mode == $plays && x == 88"
    stop_playing
    eventually enabled undo
    quit
}

test_replays_the_trail_after_an_edit() {
    edit_yard
    start_paused F12
    play 60 Right
    check 'x == 88'
    stop_playing
    look_at 0 0 1
    click_world 130 -60
    press Delete
    eventually enabled undo
    start_paused F11
    play 60
    check "mode == $replays && x == 140"
    play 5 Left
    check "mode == $plays && x == 120"
    stop_playing
    save
    quit
}

test_makes_a_patrol_of_the_trail() {
    edit_yard
    start_paused F12
    play 40 Right
    stop_playing
    press ctrl+F11
    eventually enabled undo
    save
    expect '.layers[0].items[5] | [.kind, .position, .patrol.stops[].at]' '["hero",[-100,100],[60,100]]'
    "$ledgework" trace "$level" --character "$(query '.layers[0].items[5].name' | tr -d '"')" >/dev/null
    press shift+F11
    eventually disabled trail-replay
    quit
}

run_test
