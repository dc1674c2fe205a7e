#!/usr/bin/env bash
# Runs clang-tidy on every C++ file, one a core; its configuration makes each finding an error.
set -euo pipefail
cd "$(dirname "$0")/.."
git ls-files -z '*.cpp' | xargs -0 -n 1 -P "$(nproc)" clang-tidy -p build --quiet
