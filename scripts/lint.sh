#!/bin/sh
# lint.sh BUILD: runs every linter on all code, and fails at the end if any of them did.
set -u

build=$1
jobs=$(getconf _NPROCESSORS_ONLN)
failed=

files() {
    git ls-files --cached --others --exclude-standard -- "$@"
}

format() {
    files '*.c' '*.h' '*.cpp' '*.hpp' | xargs clang-format --dry-run --Werror
}

# The files that the build compiles. Kernels are checked once for each instruction set.
tidy() {
    files '*.c' '*.cpp' | while read -r file; do
        if grep -qF "/$file\"" "$build/compile_commands.json"; then echo "$file"; fi
    done | xargs -P "$jobs" -n 4 clang-tidy -p "$build" --quiet \
        --extra-arg=-fno-caret-diagnostics --extra-arg=-Wno-unknown-warning-option
}

analyse() {
    files '*.c' '*.cpp' ':!tests' | xargs cppcheck --quiet -j "$jobs" --error-exitcode=1 \
        --enable=warning,portability --inline-suppr --template=gcc -I include -I src \
        -D__GNUC__ -D__linux__ -DSCREE_VERSION='""'
}

scripts() {
    files '*.sh' .ci/run | xargs shellcheck
}

# Inside src/, a folder includes only itself and the folders before it. The rest includes none.
layers() {
    later='base|simd|task|geometry|bodies|collide|query|solve|game|world'
    ! git grep -nE "^#include \"($later)/" -- ':!src' ':!tests' || return 1
    while [ "$later" != world ]; do
        folder=${later%%|*} later=${later#*|}
        ! git grep -nE "^#include \"($later)/" -- "src/$folder" || return 1
    done
}

umbrella_header() {
    for header in include/scree/*.h; do
        name=${header#include/}
        [ "$name" = scree/scree.h ] || grep -qF "\"$name\"" include/scree/scree.h ||
            { echo "scree.h does not include $name" && return 1; }
    done
    echo '#include "scree/scree.h"' | c++ -std=c++11 -Wall -Wextra -Wpedantic -Wpadded -Werror \
        -fsyntax-only -I include -x c++ -
}

for linter in format scripts layers umbrella_header analyse tidy; do
    echo "lint: $linter"
    "$linter" || failed="$failed $linter"
done
[ -z "$failed" ] || { echo "lint failed:$failed" >&2 && exit 1; }
