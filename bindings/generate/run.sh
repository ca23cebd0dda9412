#!/bin/sh
# run.sh [write|check|lint|test|layouts]: rewrites the files that are generated from the public
# headers; fails if one is stale; lints the generators; tests them; or prints the struct layouts.
set -eu
cd "$(dirname "$0")"
../../scripts/install.sh generate >&2

# Debian's packages serve only Debian's interpreter, which need not be the first on PATH.
python=${PYTHON:-/usr/bin/python3}
export PYTHONDONTWRITEBYTECODE=1

case ${1:-write} in
lint)
    "$python" -m black --quiet --check --diff .
    "$python" -m flake8 --max-line-length 100
    "$python" -m mypy .
    ;;
test) "$python" -m unittest --quiet ;;
layouts) "$python" csharp.py ;;
*) "$python" main.py "${1:-write}" ;;
esac
