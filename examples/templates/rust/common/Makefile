# `make` builds engine.wasm, with the first rustc that has a library for WASI: rustup's or Debian's.
RUSTC ?= rustc /usr/bin/rustc
COMPILER := $(shell for rustc in $(RUSTC); do for target in wasm32-wasip1 wasm32-wasi; do \
  test -d "$$($$rustc --print target-libdir --target $$target 2>/dev/null)" && \
  echo $$rustc --target $$target && exit; done; done)

OPTIMISE = -C opt-level=3 -C lto -C codegen-units=1 -C panic=abort
# The stack is memory, and pays the docking fee. rustc puts it first, so that an overflow traps.
STACK_BYTES = 262144

# Stripping leaves the names of functions, for profiles and backtraces. They cost no fee.
engine.wasm: $(wildcard src/*.rs src/*/*.rs) Makefile
	$(if $(COMPILER),,$(error $(ADVICE)))
	$(COMPILER) --edition 2021 --crate-name engine $(OPTIMISE) -C strip=debuginfo \
	  -C link-arg=-zstack-size=$(STACK_BYTES) $(RUSTFLAGS) src/main.rs -o $@

clean:
	rm -f engine.wasm

.PHONY: clean

define ADVICE
No Rust compiler for WebAssembly was found. Install one of these:
  with rustup:   rustup target add wasm32-wasip1
  on Debian 12:  sudo apt install rustc libstd-rust-dev-wasm32 lld-14
Then run make again
endef
