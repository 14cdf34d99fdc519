# What building and testing apimeta needs. `./dev` installs it on first use.
name: apimeta
channels: [conda-forge]
dependencies:
  - bazel=7.7.1
  - gxx_linux-64=14.4.0
  - pkg-config=0.29.2
  - cli11=2.7.2
  - libabseil=20260107.1
  - libcurl=8.23.0
  - libgrpc=1.78.1
  - libprotobuf=6.33.5
  - libutf8proc=2.11.3
  - prometheus-cpp=1.3.0
  - re2=2025.11.05
  - simdjson=4.6.11
  - uriparser=0.9.8
  - yaml=0.2.5
  - yaml-cpp=0.8.0
  - zlib=1.3.2
  - googleapis-common-protos=1.75.5 # google/rpc/*.proto
  # Tests
  - gmock=1.17.0
  - gtest=1.17.0
  - grpcio=1.78.1
  - grpcio-tools=1.78.1
  - grpcurl=1.9.3
  - jq=1.8.2
  - jsonschema=4
  - pip=26
  - pytest=9
  - python=3.12
  - pyyaml=6
  - setuptools=84
  - types-protobuf=7.34.1.20260518
