#!/usr/bin/env bash
# The library as a subproject of a game that is built with meson.
source "$(dirname "$0")/support.sh"
enter_new_folder subproject

mkdir -p game/subprojects/ledgework
cp "$here/meson_game/meson.build" "$here/tour.c" game
cp -r "$source"/{meson.build,meson_options.txt,library,src} game/subprojects/ledgework

quietly meson setup build game --force-fallback-for=ledgework --prefix "$PWD/static" --libdir lib
quietly meson install -C build
tours "a game runs with the subproject" static/bin/tour
same "which installs nothing of its own" bin/tour "$(files_in static)"

quietly meson configure build -Dledgework:default_library=shared --prefix "$PWD/shared"
quietly meson install -C build
LD_LIBRARY_PATH=shared/lib tours "a game runs with the subproject as a shared library" shared/bin/tour
same "which installs only that" $'bin/tour\nlib/libledgework.so' \
    "$(files_in shared | sed 's/\.so.*/.so/' | uniq)"
