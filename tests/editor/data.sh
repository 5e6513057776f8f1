#!/bin/bash
# The desktop file, the MIME types and the icons are valid, and the desktop recognises real levels.
# Usage: data.sh LEDGEWORK DESKTOP_FILE MIME_TYPES ICON...
set -eu
ledgework=$1 desktop_file=$2 mime_types=$3
shift 3
here=$(dirname "$0")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

desktop-file-validate "$desktop_file"
xmllint --noout "$@"

export XDG_DATA_HOME=$scratch GIO_USE_VFS=local
mkdir -p "$scratch/mime/packages"
cp "$mime_types" "$scratch/mime/packages"
update-mime-database "$scratch/mime"

# FILE has that TYPE, and the desktop file offers to open it.
expect_type() {
    gio info --attributes standard::content-type "$scratch/$1" | grep --fixed-strings \
        --line-regexp "  standard::content-type: $2"
    grep "^MimeType=.*$2;" "$desktop_file"
}

cp "$here/yard.ldg.json" "$scratch"
"$ledgework" convert "$scratch/yard.ldg.json" "$scratch/yard.ldg"
cp "$scratch/yard.ldg" "$scratch/no-ending"
expect_type yard.ldg.json application/x-ledgework-level+json
expect_type yard.ldg application/x-ledgework-level
expect_type no-ending application/x-ledgework-level
