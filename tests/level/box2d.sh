#!/usr/bin/env bash
# Exports a corridor of tiles under a platform of tiles, for box2d.cpp.
# Usage: box2d.sh LEDGEWORK PROGRAM
set -euo pipefail

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

jq -n '
def tile($x; $y): {type: "object", model: "tile", position: [$x * 32 + 16, $y + 16]};
{
    format: "ledgework-level", version: 1,
    models: {tile: {size: [32, 32]}},
    layers: [{items: [
        (range(30) | tile(.; 0, 128), tile(.; -100) + {collision: "one-way"}),
        tile(0, 29; 32, 64, 96)
    ]}]
}' >"$folder/corridor.ldg.json"
"$1" export "$folder/corridor.ldg.json" "$folder/game"
"$2" "$folder/game/corridor.ldg"
