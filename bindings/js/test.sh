#!/bin/sh
# Lints the package, and tests it as installed from its tarball. Run `make wasm` first.
set -eu
cd "$(dirname "$0")"
../../scripts/install.sh browser
./pack.sh
PATH=$PWD/node_modules/.bin:$PATH

# The build's own script lies outside this folder, where ESLint does not look.
lint() {
    runner=../../cmake/wasm/run.mjs
    prettier --check --log-level warn --config .prettierrc.json . $runner &&
        eslint --max-warnings 0 . &&
        eslint --global process,WebAssembly --stdin --stdin-filename run.mjs <$runner
}

lint >build/lint.log 2>&1 &
linters=$!
status=0
SCREE_SOURCE=$(cd ../.. && pwd) node --test --test-reporter spec build/user/compiled/test/*.test.js ||
    status=$?
wait "$linters" || status=$?
cat build/lint.log
exit "$status"
