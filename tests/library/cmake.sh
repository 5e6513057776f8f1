#!/usr/bin/env bash
# The library in games that are built with CMake: from its source, and from installs.
source "$(dirname "$0")/support.sh"
enter_new_folder cmake

# build FOLDER SOURCE [OPTION...]
build() {
    quietly cmake -G Ninja -B "$1" -S "${@:2}"
    quietly cmake --build "$1"
}

# found_in WHAT PREFIX
found_in() {
    rm -rf found
    build found "$here/cmake_game" -DCMAKE_PREFIX_PATH="$2" -DVERSION="${version%.*}"
    tours "a game finds $1" found/tour
}

build inside "$here/cmake_game" -DWAY=add_subdirectory -DSOURCE="$source"
tours "a game runs with add_subdirectory" inside/tour
quietly cmake --install inside --prefix "$PWD/game"
same "which installs nothing of its own" bin/tour "$(files_in game)"

build fetched "$here/cmake_game" -DWAY=FetchContent -DSOURCE="$source" -DBUILD_SHARED_LIBS=ON
tours "a game runs with FetchContent, and a shared library" fetched/tour

# Each install is moved before it is used.
for shared in OFF ON; do
    build alone "$source" -DBUILD_SHARED_LIBS=$shared -DCMAKE_INSTALL_LIBDIR=lib
    quietly cmake --install alone --prefix "$PWD/unmoved"
    mv unmoved "shared-$shared"
    found_in "CMake's install with BUILD_SHARED_LIBS=$shared" "$PWD/shared-$shared"
    read -ra flags <<<"$(PKG_CONFIG_PATH=shared-$shared/lib/pkgconfig pkg-config --cflags --libs ledgework)"
    gcc "$here/tour.c" -o tour "${flags[@]}"
    LD_LIBRARY_PATH=shared-$shared/lib tours "and so does pkg-config" ./tour
done
check_archive nm shared-OFF/lib/libledgework.a
check_shared shared-ON/lib/libledgework.so
cmp {shared-ON,"$prefix"}/include/ledgework.h || fail "CMake's header differs from meson's"
passed "CMake joins the same header as meson"

cp -a "$prefix" from-meson
found_in "meson's install" "$PWD/from-meson"
for other in 0.0 999; do
    ! cmake found -DVERSION=$other &>/dev/null || fail "find_package takes $version for $other"
done
passed "find_package refuses it for another ABI"
