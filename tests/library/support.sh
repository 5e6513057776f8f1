# What the checks of the library share. Each works in its own folder under $work.
set -euo pipefail
export LC_ALL=C

source=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# shellcheck disable=SC2034 # the checks use it
here=$source/tests/library
work=$source/build-library
sample=$source/tests/level/samples/binary-1-animated.ldg
version=$(sed -n "s/^  version: '\(.*\)',$/\1/p" "$source/meson.build")

# Where installed.sh leaves the default build's install, for the checks after it.
prefix=$work/installed/prefix

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

passed() {
    echo "ok: $*"
}

# same WHAT EXPECTED FOUND
same() {
    diff -u <(echo "$2") <(echo "$3") >&2 || fail "$1"
    passed "$1"
}

# Shows a command's output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) || fail "$*"$'\n'"$output"
}

enter_new_folder() {
    rm -rf "${work:?}/$1"
    mkdir -p "$work/$1"
    cd "$work/$1"
}

# tours WHAT PROGRAM
tours() {
    same "$1" "$version" "$("$2" "$sample")"
}

files_in() {
    find "$1" ! -type d -printf '%P\n' | sort
}

needs_of() {
    objdump -p "$1" | awk '$1 == "NEEDED" { print $2 } /DLL Name:/ { print $3 }' | sort
}

# As the compiler sees them, so that one that lacks LDG_API is among them.
declared_functions() {
    gcc -fsyntax-only -aux-info /dev/stdout -x c "$prefix/include/ledgework.h" |
        sed -n '/ledgework\.h:/s/^[^(]*\b\(\w\+\) (.*/\1/p' | sort
}

# check_shared FILE
check_shared() {
    local size most=$((200 * 1024))
    strip -o stripped.so "$1"
    size=$(stat -c %s stripped.so)
    ((size <= most)) || fail "the stripped library has $size bytes, which is over $most"
    passed "the stripped library has $size bytes, of at most $most"
    same "it needs only libc, libm and zlib" $'libc.so.6\nlibm.so.6\nlibz.so.1' "$(needs_of "$1")"
    same "it exports the header's functions, and no more" "$(declared_functions)" \
        "$(nm -D --defined-only -j "$1" | sort)"
}

# check_archive NM FILE
check_archive() {
    local names
    names=$("$1" -g --defined-only -j "$2" | sort -u)
    same "the archive has the header's functions" "" "$(comm -23 <(declared_functions) - <<<"$names")"
    # A .refptr is mingw's own way to a table in another object.
    same "all its other names begin with ldg_" "" "$(sed '/^\(\.refptr\.\)\?ldg_/d' <<<"$names")"
}
