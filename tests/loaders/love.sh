#!/bin/bash
# Runs the shipped LÖVE program on an export, and holds its picture against `ledgework render`.
# Usage: love.sh LEDGEWORK LEVEL TICK [FOLDER_TO_KEEP_THE_PICTURES_IN]
set -eu
ledgework=$1 level=$2 tick=$3
here=$(realpath "$(dirname "$0")")
scratch=$(mktemp -d)
out=${4:-$scratch}
display=
trap 'kill $display 2>/dev/null; wait; rm -rf "$scratch"' EXIT
for program in love Xvfb compare; do
    command -v $program >/dev/null || exit 77
done

"$ledgework" patrol "$level" -o "$scratch/level.ldg"
"$ledgework" export "$scratch/level.ldg" "$scratch/exported" --format json
mv "$scratch/exported" "$scratch/moved"

mkfifo "$scratch/display"
Xvfb -displayfd 3 -screen 0 1280x720x24 -nolisten tcp -noreset 3>"$scratch/display" &
display=$!
read -r number <"$scratch/display"
region=$(HOME=$scratch XDG_RUNTIME_DIR=$scratch DISPLAY=:$number SDL_VIDEODRIVER=x11 \
    love "$here/love" "$scratch/moved/level.json" "$tick" "$out/love.png" | tail -n 1)
"$ledgework" render "$scratch/level.ldg" "$out/render.png" --region "$region" --scale 1 --tick "$tick"

# Fails if more than so many pixels of a part differ by over a fifth.
check() {
    local name=$1 part=$2 most=$3 count
    count=$(compare -metric AE -fuzz 20% "$out/love.png[$part]" "$out/render.png[$part]" null: 2>&1) || true
    echo "$name: $count pixels differ"
    ((count <= most))
}
check "The view" 960x540+0+0 2600
check "The guard" 48x56+456+216 130
