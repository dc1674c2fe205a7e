# Only the benchmark needs this. It installs it with `cmake/setup.sh wasmer`.
name: drydock-bench
channels:
  - conda-forge
  - nodefaults
dependencies:
  - wasmer=7
