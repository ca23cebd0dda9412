#!/bin/sh
# Fetches Jolt from conda-forge into .deps/jolt. Everything but rigid bodies works without it, so
# this never fails: it says what is left out.
set -eu

deps="$(cd "$(dirname "$0")/.." && pwd)/.deps"
[ ! -f "$deps/jolt/lib/cmake/Jolt/JoltConfig.cmake" ] || exit 0
[ -z "${SCREE_NO_INSTALL:-}" ] || exit 0

for client in micromamba mamba conda; do
    command -v "$client" >/dev/null || continue
    echo "scree: fetching Jolt 5.5 from conda-forge into .deps/jolt with $client"
    mkdir -p "$deps"
    rm -rf "$deps/jolt"
    if ! "$client" create --yes --quiet --prefix "$deps/jolt" --override-channels \
        --channel conda-forge 'jolt-physics=5.5' >"$deps/jolt.log" 2>&1; then
        rm -rf "$deps/jolt"
        echo "scree: $client got no Jolt for $(uname -m) (see .deps/jolt.log), so rigid bodies are" \
            "left out; to have them, build Jolt 5.5 and put it on CMAKE_PREFIX_PATH"
    fi
    exit 0
done
echo "scree: rigid bodies need Jolt, and are left out without it; put micromamba, mamba or conda" \
    "on PATH and run make again"
