#!/bin/sh
# lint.sh BUILD [PATTERN]: runs every linter, and fails at the end if any of them did. PATTERN, an
# extended regular expression, narrows it to the files whose paths match.
set -u

build=$1
pattern=${2:-.}
jobs=$(getconf _NPROCESSORS_ONLN)
failed=

files() {
    git ls-files --cached --others --exclude-standard -- "$@" | grep -E "$pattern"
}

format() {
    files '*.c' '*.h' '*.cpp' '*.hpp' | xargs -r clang-format --dry-run --Werror
}

# The files that the build compiles. Kernels are checked once for each instruction set.
tidy() {
    files '*.c' '*.cpp' | while read -r file; do
        if grep -qF "/$file\"" "$build/compile_commands.json"; then echo "$file"; fi
    done | xargs -r -P "$jobs" -n 4 clang-tidy -p "$build" --quiet \
        --extra-arg=-fno-caret-diagnostics --extra-arg=-Wno-unknown-warning-option
}

# cppcheck cannot parse some compound literals, and takes any cast from bytes for a portability fault.
analyse() {
    files '*.c' '*.cpp' ':!tests' | xargs -r cppcheck --quiet -j "$jobs" --error-exitcode=1 \
        --enable=warning,portability --inline-suppr --template=gcc -I include -I src \
        --suppress=internalAstError --suppress=invalidPointerCast \
        -D__GNUC__ -D__linux__ -DSCREE_VERSION='""'
}

scripts() {
    files '*.sh' .ci/run | xargs -r shellcheck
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

public_headers() {
    for header in include/scree/*.h; do
        name=${header#include/}
        case $name in scree/scree.h | scree/rigid.h) continue ;; esac
        grep -qF "\"$name\"" include/scree/scree.h ||
            { echo "scree.h does not include $name" && return 1; }
    done
    c++ -std=c++11 -Wall -Wextra -Wpedantic -Wpadded -Werror -fsyntax-only -I include -x c++ \
        include/scree/*.h
}

for linter in format scripts layers public_headers analyse tidy; do
    echo "lint: $linter"
    "$linter" || failed="$failed $linter"
done
[ -z "$failed" ] || { echo "lint failed:$failed" >&2 && exit 1; }
