#!/bin/bash
# Stages and routes to watch, in the real window.
source "$(dirname "$0")/../desktop.sh"

# Of LdgVerdict, and of LdgPlaytestMode.
readonly out=1 returns=5 off=0 shows=4

# A door at 100 shuts off the exit. The key lies at that X.
edit_hall() {
    edit_level - <<END
{"format": "ledgework-level", "version": 1, "kinds": {"hero": {}},
 "layers": [{"name": "Ground", "items": [
  {"type": "polygon", "points": [[-300, 160], [300, 160], [300, 200], [-300, 200]]},
  {"type": "polygon", "door": "red", "points": [[100, -40], [120, -40], [120, 160], [100, 160]]},
  {"type": "marker", "name": "key", "position": [$1, 60], "opens": ["red"]},
  {"type": "marker", "name": "exit", "position": [260, 150], "needed_by": ["Ada"]},
  {"type": "character", "name": "Ada", "kind": "hero", "position": [0, 160], "patrol": false}]}]}
END
}

# The ground at X, Y has that VERDICT.
has_verdict() {
    call Activate judge "[<@(dd) ($1, $2)>]" '{}' >/dev/null
    state_is judge "$3"
}

# Whether an arithmetic CONDITION holds of the playtest's $mode and the ghost's $x.
ghost() {
    local mode x
    call Activate playtest-status '[]' '{}' >/dev/null
    # shellcheck disable=SC2034
    read -r mode x < <(state playtest-status | tr -d '(,)' | LC_ALL=C awk '{ printf "%d %.0f\n", $1, $3 }')
    (($1))
}

test_follows_a_key_through_its_door() {
    edit_hall -100
    click_world 0 140
    eventually has_verdict 200 160 $returns
    press shift+j
    eventually has_verdict 200 160 $out
    press shift+j
    eventually has_verdict 200 160 $returns
    drag_world -100 60 0 60 200 60
    eventually has_verdict 200 160 $out
    eventually state_is findings "'locked-key unreachable'"
    run_command undo
    eventually has_verdict 200 160 $returns
    quit
}

test_shows_a_solution() {
    edit_hall -100
    settle
    press shift+n
    eventually ghost "mode == $shows && x == 260"
    press Escape
    eventually ghost "mode == $off"
    disabled undo || fail "watching changed the level"
    quit
}

test_shows_the_route_to_a_problem() {
    edit_hall 200
    press F7
    eventually state_is findings "'locked-key unreachable'"
    settle
    xdotool mousemove --window "$window" 258 152 click 1
    eventually ghost "mode == $shows && x == 88"
    press Escape
    eventually ghost "mode == $off"
    quit
}

run_test
