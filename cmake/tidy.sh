#!/usr/bin/env bash
# Runs clang-tidy on every C++ file, one a core; its configuration makes each finding an error. Files
# that are compiled together are linted together.
set -euo pipefail
cd "$(dirname "$0")/.."
cmake --preset clang >/dev/null
cmake --build build/clang --target precompiled_headers
mapfile -t groups < <(sed -n 's/^ *"file": "\(.*\/Unity\/.*\)",$/\1/p' build/clang/compile_commands.json)
grouped=$(sed -n "s|^#include \"$PWD/\(.*\)\"$|\1|p" "${groups[@]}")
{
  printf '%s\n' "${groups[@]}"
  git ls-files '*.cpp' | grep -vxF "$grouped"
} | xargs -d '\n' -n 1 -P "$(nproc)" clang-tidy -p build/clang --quiet
