# What only `./dev lint` and `./dev fmt` need.
name: apimeta-lint
channels: [conda-forge]
dependencies:
  - buf=1.66.0
  - buildifier=8.5.1
  - clang-22=22.1.0 # The compiler headers that clang-tidy reads
  - clang-format=22.1.0
  - clang-tools=22.1.0
  - mypy=2.3.0
  - ruff=0.16.9
  - shellcheck=0.11.0
