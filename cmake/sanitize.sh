#!/usr/bin/env bash
# sanitize.sh address|thread [CTEST OPTIONS]
# Builds and tests that preset. It fails on any report, even from a process whose end no test looks at.
set -euo pipefail
cd "$(dirname "$0")/.."
preset=$1
reports=$PWD/build/$preset/reports
cmake --preset "$preset"
cmake --build "build/$preset" --target all tests
rm -rf "$reports"
mkdir "$reports"

status=0
export {ASAN,UBSAN,TSAN}_OPTIONS="log_path=$reports/report"
ctest --preset "$preset" --parallel "$(nproc)" "${@:2}" || status=$?
if compgen -G "$reports/*" >/dev/null; then
  tail -n +1 "$reports"/*
  exit 1
fi
exit "$status"
