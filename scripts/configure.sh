#!/bin/sh
# configure.sh BUILD [cmake option...]: configures with Ninja where there is one, and shows only
# problems and what scree leaves out.
set -eu

build=$1
shift
if command -v ninja >/dev/null; then export CMAKE_GENERATOR="${CMAKE_GENERATOR:-Ninja}"; fi
mkdir -p "$build"
cmake -S "$(dirname "$0")/.." -B "$build" "$@" >"$build/configure.log"
sed -n 's/^-- scree/scree/p' "$build/configure.log"
