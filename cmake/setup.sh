#!/usr/bin/env bash
# Installs what the build needs and is missing: the conda-forge toolchain of environment.yml into
# .toolchain, and Debian's WASI libraries unless WASI_SDK_PATH names a wasi-sdk.
set -euo pipefail
cd "$(dirname "$0")/.."

fail() {
  echo "setup: $*" >&2
  exit 1
}

install_toolchain() {
  cmp -s environment.yml .toolchain/environment.yml && return
  local installer
  installer=$(command -v micromamba mamba conda "${MAMBA_EXE:-}" "${CONDA_EXE:-}" | head -n 1) || true
  [[ -n $installer ]] || fail "micromamba, mamba or conda is needed, and none is on PATH"
  echo "Installing the toolchain from conda-forge into .toolchain (about 2 GB)"
  local packages
  mapfile -t packages < <(sed -n '/^dependencies:/,$ s/^ *- //p' environment.yml)
  rm -rf .toolchain
  "$installer" create --yes --quiet --prefix "$PWD/.toolchain" \
    --override-channels --channel conda-forge "${packages[@]}"
  cp environment.yml .toolchain/
}

install_wasi_libraries() {
  [[ -z ${WASI_SDK_PATH:-} ]] || return 0
  command -v dpkg-query >/dev/null || fail "this is not Debian: set WASI_SDK_PATH to a wasi-sdk"
  local package missing=() as_root=()
  for package in wasi-libc libclang-rt-22-dev-wasm32 libc++-22-dev-wasm32 libc++abi-22-dev-wasm32; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing with apt, for building engines: ${missing[*]}"
  if ((EUID)); then
    echo "That needs root, so sudo may ask for your password."
    as_root=(sudo)
  fi
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

[[ $(uname -sm) == "Linux x86_64" ]] || fail "Drydock runs on Linux on x86-64"
install_toolchain
install_wasi_libraries
