#!/bin/sh
# The generators pass their linters and tests, and no generated file is stale.
set -eu
for action in lint test check; do "$(dirname "$0")/run.sh" "$action"; done
