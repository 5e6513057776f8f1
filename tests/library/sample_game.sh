#!/usr/bin/env bash
# The example programs, copied out of the tree and built as their pages say.
source "$(dirname "$0")/support.sh"
enter_new_folder sample-game

# plays WHAT PROGRAM: it loads the level, and is still running when its time is up.
plays() {
    local status=0
    SDL_VIDEODRIVER=dummy timeout 3 "$2" "$sample" 2>messages || status=$?
    same "$1" "124 Loaded $sample" "$status $(tail -n 1 messages)"
}

cp -r "$source/examples/game" game
PKG_CONFIG_PATH=$prefix/lib/pkgconfig quietly meson setup installed game -Dwerror=true
quietly ninja -C installed
plays "the sample game runs with the installed library" installed/sample-game

mkdir -p game/subprojects/ledgework
cp -r "$source"/{meson.build,meson_options.txt,library,src} game/subprojects/ledgework
quietly meson setup inside game --force-fallback-for=ledgework -Doptimization=0
quietly ninja -C inside
plays "and with the library as its subproject" inside/sample-game

read -ra flags <<<"$(PKG_CONFIG_PATH=$prefix/lib/pkgconfig pkg-config --cflags --libs ledgework)"
quietly cc "$source/examples/print_patrol.c" -o print-patrol "${flags[@]}"
passed "the small program builds through pkg-config"
