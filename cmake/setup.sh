#!/usr/bin/env bash
# Installs what the build needs and is missing: the conda-forge toolchain of environment.yml into
# .toolchain, Debian's WASI libraries unless WASI_SDK_PATH names a wasi-sdk, and the npm packages.
# `setup.sh npm` installs only the last, and `setup.sh chromium` the browser of the site's tests.
# `setup.sh rust` installs the Rust compiler that the tests need, and `setup.sh nats` their broker.
# `setup.sh wasmer` installs the one peer of the benchmark that the toolchain lacks.
set -euo pipefail
cd "$(dirname "$0")/.."

fail() {
  echo "setup: $*" >&2
  exit 1
}

# Makes FOLDER hold the conda-forge packages of FILE. WHAT names them for the person waiting.
install_environment() {
  local file=$1 folder=$2 what=$3
  cmp -s "$file" "$folder/environment.yml" && return
  local installer
  installer=$(command -v micromamba mamba conda "${MAMBA_EXE:-}" "${CONDA_EXE:-}" | head -n 1) || true
  [[ -n $installer ]] || fail "micromamba, mamba or conda is needed, and none is on PATH"
  echo "Installing $what from conda-forge into $folder"
  local packages
  mapfile -t packages < <(sed -n '/^dependencies:/,$ s/^ *- //p' "$file")
  rm -rf "$folder"
  "$installer" create --yes --quiet --prefix "$PWD/$folder" \
    --override-channels --channel conda-forge "${packages[@]}"
  cp "$file" "$folder/environment.yml"
}

# Installs those of the Debian PACKAGES that are missing. WHY is for the person waiting.
install_packages() {
  local why=$1 package missing=() as_root=()
  for package in "${@:2}"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing with apt, $why: ${missing[*]}"
  if ((EUID)); then
    echo "That needs root, so sudo may ask for your password."
    as_root=(sudo)
  fi
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

install_wasi_libraries() {
  [[ -z ${WASI_SDK_PATH:-} ]] || return 0
  command -v dpkg-query >/dev/null || fail "this is not Debian: set WASI_SDK_PATH to a wasi-sdk"
  install_packages "for building engines" \
    wasi-libc libclang-common-22-dev libclang-rt-22-dev-wasm32 libc++-22-dev-wasm32
}

install_rust() {
  [[ ! -d $(rustc --print target-libdir --target wasm32-wasip1 2>/dev/null) ]] || return 0
  command -v dpkg-query >/dev/null || fail "the tests need Rust: rustup target add wasm32-wasip1"
  install_packages "for testing the Rust starters" rustc libstd-rust-dev-wasm32 lld-14
}

install_chromium() {
  [[ ! -x ${CHROMIUM:-/usr/bin/chromium} ]] || return 0
  command -v dpkg-query >/dev/null || fail "the tests need a Chromium or a Chrome: set CHROMIUM"
  install_packages "for testing the site" chromium
}

# Elsewhere than on Debian, a build without libnats only lacks --queue, and rounds need a list of openings.
install_if_debian() {
  ! command -v dpkg-query >/dev/null || install_packages "$@"
}

install_npm_packages() {
  cmp -s package-lock.json node_modules/.installed.json && return
  echo "Installing the npm packages"
  PATH=$PWD/.toolchain/bin:$PATH npm ci --no-audit --no-fund
  cp package-lock.json node_modules/.installed.json
}

[[ $(uname -sm) == "Linux x86_64" ]] || fail "Drydock runs on Linux on x86-64"
case ${1:-} in
  '')
    install_environment environment.yml .toolchain "the toolchain (about 2 GB)"
    install_wasi_libraries
    install_if_debian "for --queue and the openings of rounds" libnats-dev pgn-extract
    install_npm_packages
    ;;
  npm) install_npm_packages ;;
  chromium) install_chromium ;;
  rust) install_rust ;;
  nats) install_if_debian "for testing --queue" nats-server openssl ;;
  wasmer) install_environment bench/environment.yml build/bench/wasmer Wasmer ;;
  *) fail "usage: setup.sh [npm|chromium|rust|nats|wasmer]" ;;
esac
