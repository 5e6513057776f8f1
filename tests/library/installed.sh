#!/usr/bin/env bash
# The library alone, as meson builds and installs it, and as a game uses it through pkg-config.
source "$(dirname "$0")/support.sh"
enter_new_folder installed

mkdir only-zlib
cp "$(pkg-config --variable=pcfiledir zlib)/zlib.pc" only-zlib
PKG_CONFIG_LIBDIR=$PWD/only-zlib quietly meson setup build "$source" -Deditor=false -Dwerror=true \
    --prefix "$prefix" --libdir lib
same "it looks for no dependency but zlib" zlib \
    "$(meson introspect build --dependencies | jq -r '.[].name' | sort -u)"
same "nor for a program but its own scripts" "" \
    "$(sed -n '/^Program .* found/{/\.py found/!p}' build/meson-logs/meson-log.txt)"
quietly meson install -C build

abi=${version%.*}
[[ $abi == 0.* ]] || abi=${abi%.*}
same "it installs one header, the libraries and their package files" "include/ledgework.h
lib/cmake/ledgework/ledgework-config-version.cmake
lib/cmake/ledgework/ledgework-config.cmake
lib/cmake/ledgework/ledgework-targets.cmake
lib/libledgework.a
lib/libledgework.so
lib/libledgework.so.$abi
lib/libledgework.so.$version
lib/pkgconfig/ledgework.pc" "$(files_in "$prefix")"

check_shared "$prefix/lib/libledgework.so"
check_archive nm "$prefix/lib/libledgework.a"
# What is in .data.rel.ro is constant, once the loader has filled in its pointers.
same "it has no writable global" "" "$(objdump -t "$prefix/lib/libledgework.a" |
    awk '/ O / && !/ O \.(rodata|data\.rel\.ro)/ || /\.t(data|bss)/')"

export PKG_CONFIG_PATH=$prefix/lib/pkgconfig
same "pkg-config has the version" "$version" "$(pkg-config --modversion ledgework)"
read -ra shared <<<"$(pkg-config --cflags --libs ledgework)"
read -ra static <<<"$(pkg-config --cflags --libs --static ledgework)"
strict=(-pedantic -Wall -Wextra -Wconversion -Wshadow -Wundef -Werror)

for compiler in gcc clang; do
    for standard in c99 c11 c2x c++11 c++20; do
        [[ $standard == c++* ]] && language=c++ || language=c
        "$compiler" -x "$language" -std=$standard "${strict[@]}" -I"$prefix/include" -fsyntax-only - \
            <<<$'#include <ledgework.h>\n#include <ledgework.h>' ||
            fail "the header as $standard, with $compiler"
    done
done
passed "the header compiles as C99 to C23 and as C++11 to C++20, with gcc and clang"

gcc -std=c99 "${strict[@]}" "$here/tour.c" -o tour-static -static "${static[@]}"
tours "a C program runs, linked statically" ./tour-static

export LD_LIBRARY_PATH=$prefix/lib
gcc -std=c99 "${strict[@]}" "$here/tour.c" -o tour "${shared[@]}"
tours "a C program runs with the shared library" ./tour
same "which it names by its ABI" "libledgework.so.$abi" "$(needs_of tour | grep ledgework)"
g++ -x c++ "${strict[@]}" "$here/tour.c" -o tour++ "${shared[@]}"
tours "a C++ program runs with it" ./tour++
