# What only `./dev sanitize` and `./dev fuzz` need.
name: apimeta-sanitize
channels: [conda-forge]
dependencies:
  - clang-22=22.1.0
  - compiler-rt22=22.1.0 # The sanitizers' runtimes and libFuzzer
  - llvm-tools-22=22.1.0 # llvm-symbolizer, for file names and lines in reports
