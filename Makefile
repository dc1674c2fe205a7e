# Each target installs what it lacks, so any of them works on a new machine.
export PATH := $(CURDIR)/.toolchain/bin:$(PATH)
SOURCES = $(shell git ls-files '*.cpp' '*.h' '*.c')
PREFIX = /opt/drydock

.PHONY: build demo install package bench test test-tools test-programs lint precompiled format setup configure clean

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
	ctest --preset release --parallel $(shell nproc)

test-tools:
	@cmake/setup.sh chromium
	@cmake/setup.sh rust
	@cmake/setup.sh nats

test-programs: configure
	@cmake --build --preset tests

lint: precompiled
	@clang-format --dry-run --Werror $(SOURCES)
	npm run --silent lint
	cmake/tidy.sh

precompiled: configure
	@cmake --build --preset release --target precompiled_headers

format: setup
	@clang-format -i $(SOURCES)

setup:
	@cmake/setup.sh

configure: setup
	@test -f build/build.ninja || cmake --preset release

clean:
	rm -rf build
