#!/usr/bin/env bash
# The library for Windows, cross-compiled with mingw-w64. Programs are linked with it, and not run.
source "$(dirname "$0")/support.sh"
enter_new_folder windows

mingw=x86_64-w64-mingw32

exports_of() {
    $mingw-objdump -p "$1" | sed -n '/Ordinal\/Name Pointer/,/^$/s/.*[0-9]\] \(\w\+\)$/\1/p' | sort
}

quietly meson setup meson "$source" --cross-file "$source/library/mingw-w64.ini" -Deditor=false \
    -Dwerror=true --prefix "$PWD/prefix"
quietly meson install -C meson
same "the DLL exports the header's functions, and no more" "$(declared_functions)" \
    "$(exports_of prefix/bin/libledgework.dll)"
same "it needs only Windows" $'KERNEL32.dll\nmsvcrt.dll' "$(needs_of prefix/bin/libledgework.dll)"
check_archive $mingw-nm prefix/lib/libledgework.a

export PKG_CONFIG_LIBDIR=$PWD/prefix/lib/pkgconfig:/usr/$mingw/lib/pkgconfig
read -ra shared <<<"$(pkg-config --cflags --libs ledgework)"
read -ra static <<<"$(pkg-config --cflags --libs --static ledgework)"
$mingw-gcc "$here/tour.c" -o tour.exe "${shared[@]}"
same "a program links with the DLL" libledgework.dll "$(needs_of tour.exe | grep ledgework)"
$mingw-gcc "$here/tour.c" -o tour-static.exe -static "${static[@]}"
same "a program links statically" $'KERNEL32.dll\nmsvcrt.dll' "$(needs_of tour-static.exe)"
same "and then exports nothing" "" "$(exports_of tour-static.exe)"

quietly cmake -G Ninja -B cmake -S "$here/cmake_game" -DWAY=add_subdirectory -DSOURCE="$source" \
    -DBUILD_SHARED_LIBS=ON -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=$mingw-gcc \
    -DCMAKE_FIND_ROOT_PATH=/usr/$mingw
quietly cmake --build cmake
same "CMake's DLL links, and exports the same" "$(declared_functions)" \
    "$(exports_of cmake/ledgework/libledgework.dll)"
