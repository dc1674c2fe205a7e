# Each target installs what it lacks, so any of them works on a new machine.
export PATH := $(CURDIR)/.toolchain/bin:$(PATH)
SOURCES = $(shell git ls-files '*.cpp' '*.h' '*.c')
PREFIX = /opt/drydock
FUZZ_SECONDS = 600

.PHONY: build demo install package bench test test-long test-tools test-programs sanitize fuzz lint format setup configure clean

build: configure
	@cmake --build --preset release

demo: build
	build/bin/drydock play starter

install: build
	@cmake --install build --prefix '$(PREFIX)'

package: build
	@cpack --config build/CPackConfig.cmake -B build/package
	@rm -rf build/package/_CPack_Packages

# ENGINES and METER are as in `node bench/main.ts --help`, whose other options go in BENCH_FLAGS.
bench: build
	@$(if $(ENGINES),,cmake --build --preset release --target twins)
	@node bench/main.ts $(if $(ENGINES),--engines '$(ENGINES)') $(if $(METER),--meter '$(METER)') \
	  $(BENCH_FLAGS)

test: test-tools test-programs
	ctest --preset release --parallel $(shell nproc) --label-exclude long

test-long: test-tools test-programs
	ctest --preset release --parallel $(shell nproc) --label-regex long

test-tools:
	@cmake/setup.sh chromium
	@cmake/setup.sh rust
	@cmake/setup.sh nats

test-programs: configure
	@cmake --build --preset tests

sanitize: build test-tools
	cmake/sanitize.sh address
	cmake/sanitize.sh thread

fuzz: setup
	@cmake --preset fuzz
	@cmake --build build/fuzz --target fuzzer
	DRYDOCK_BUILD=build/fuzz DRYDOCK_FUZZ_SECONDS=$(FUZZ_SECONDS) node --test tests/fuzz/fuzz.test.js

lint: setup
	@clang-format --dry-run --Werror $(SOURCES)
	npm run --silent lint
	cmake/tidy.sh

format: setup
	@clang-format -i $(SOURCES)

setup:
	@cmake/setup.sh

configure: setup
	@test -f build/build.ninja || cmake --preset release

clean:
	rm -rf build
