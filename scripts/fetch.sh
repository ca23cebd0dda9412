#!/bin/sh
# fetch.sh NAME...: fetches optional packages from conda-forge into .deps/NAME. All else works
# without them, so a package that cannot be had is no failure: one line says what is left out.
set -eu

deps="$(cd "$(dirname "$0")/.." && pwd)/.deps"
client=$(command -v micromamba || command -v mamba || command -v conda || true)

# The client leaves a package's licence in its cache, and `make package` has to pass it on.
keep_licence() {
    cache=$(sed -n 's/.*"extracted_package_dir": *"\([^"]*\)".*/\1/p' "$deps/$1/conda-meta/$2"-[0-9]*.json)
    cp "$cache/info/licenses/LICENSE" "$deps/$1/" 2>/dev/null || true
}

# fetch NAME PACKAGE WHAT-NEEDS-IT A-FILE-OF-IT
fetch() {
    [ ! -e "$deps/$1/$4" ] || return 0
    if [ -z "$client" ]; then
        echo "scree: leaving out $3: put micromamba, mamba or conda on PATH to fetch $2"
        return 0
    fi
    echo "scree: fetching $2 from conda-forge into .deps/$1 with ${client##*/}"
    mkdir -p "$deps"
    rm -rf "${deps:?}/$1"
    if "$client" create --yes --quiet --prefix "$deps/$1" --override-channels \
        --channel conda-forge "$2" >"$deps/$1.log" 2>&1 </dev/null; then
        keep_licence "$1" "${2%%=*}"
        return 0
    fi
    rm -rf "${deps:?}/$1"
    echo "scree: leaving out $3: got no $2 for $(uname -m) (see .deps/$1.log); you can install" \
        "your own in .deps/$1"
}

[ -z "${SCREE_NO_INSTALL:-}" ] || exit 0
for name in "$@"; do
    case $name in
    jolt) fetch jolt jolt-physics=5.5 "rigid bodies" lib/cmake/Jolt/JoltConfig.cmake ;;
    entt) fetch entt entt "the EnTT example" include/entt/entt.hpp ;;
    dotnet) fetch dotnet dotnet-sdk=10 "the C# binding" lib/dotnet/dotnet ;;
    *) echo "fetch.sh: unknown package $name" >&2 && exit 2 ;;
    esac
done
