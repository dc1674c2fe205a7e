# The whole build toolchain. `make` installs it; see cmake/setup.sh.
name: drydock
channels:
  - conda-forge
  - nodefaults
dependencies:
  # It builds Drydock.
  - gxx=16
  # Drydock runs these on engines. They also build its WebAssembly, and lint and fuzz it.
  - clangxx=22
  - clang-tools=22
  - compiler-rt=22
  - lld=22
  - llvm-tools=22
  - llvmdev=22
  # WebAssembly
  - binaryen=121
  - wabt=1.0.40
  - simde=0.8.2
  # Libraries
  - cli11=2
  - cpp-httplib=0.43
  - eigen=5
  - libcurl=8
  - libseccomp=2
  - libutf8proc=2
  - libwebp-base=1
  - nlohmann_json=3
  - openssl=3
  - spdlog=1
  - sqlitecpp=3
  - zlib=1
  # Building and testing
  - ccache
  - cmake>=4.4
  - curl
  - gtest
  - ninja
  - nodejs>=26
