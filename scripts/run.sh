#!/bin/sh
# run.sh BUILD SCENE [option...]: opens the viewer where there is a display. Elsewhere it steps the
# scene, prints the table and takes a picture.
set -eu

build=$1 scene=$2
shift 2
scree="$build/bin/scree"
picture="$build/$(basename "$scene" .json).png"

# Goes on only after status 1, which is how the program says that it cannot draw here.
finish_unless_it_cannot_draw() {
    status=0
    "$@" || status=$?
    [ "$status" = 1 ] || exit "$status"
}

if [ -n "${DISPLAY:-}${WAYLAND_DISPLAY:-}" ] || [ "$(uname)" = Darwin ]; then
    finish_unless_it_cannot_draw "$scree" view "$scene" "$@"
fi
run_with_picture() {
    "$scree" run "$scene" --png "$picture" "$@" && echo "The last step's picture is $picture"
}
finish_unless_it_cannot_draw run_with_picture "$@"
echo "scree: running without a picture"
exec "$scree" run "$scene" "$@"
