#!/bin/sh
# Installs the missing Debian packages of the named groups of packages.txt, and says so first.
# With SCREE_NO_INSTALL set, or without apt, it installs nothing and the build uses what it finds.
set -eu

[ -z "${SCREE_NO_INSTALL:-}" ] || exit 0
if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "scree: there is no apt here, so bring your own packages; scripts/packages.txt lists them"
    exit 0
fi

missing=
while read -r group package provider; do
    case " $* " in *" $group "*) ;; *) continue ;; esac
    if [ -n "$provider" ] && command -v "$provider" >/dev/null; then continue; fi
    dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
        missing="$missing $package"
done <"$(dirname "$0")/packages.txt"
[ -n "$missing" ] || exit 0

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

echo "scree: installing with apt-get:$missing"
as_root apt-get update -qq || echo "scree: apt-get update failed; trying the lists at hand" >&2
# shellcheck disable=SC2086 # one word a package
if ! as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
    -o DPkg::Lock::Timeout=300 $missing >/dev/null; then
    echo "scree: could not install$missing" >&2
    echo "scree: install them yourself, or set SCREE_NO_INSTALL=1 to build without them" >&2
    exit 1
fi
