#!/bin/bash
# Runs the program of controls.c, which comes in the place of the editor, on a desktop.
source "$(dirname "$0")/desktop.sh"

test_names_every_control() {
    allow_leaks
    GTK_A11Y='test' "$editor" --keep-going "$here/../../examples/watch/watch.ldg.json"
}

run_test
