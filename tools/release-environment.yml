# What `./dev package`, `./dev image` and `./dev check-release` need beyond the toolchain.
name: apimeta-release
channels: [conda-forge]
dependencies:
  - patchelf=0.19.2
  - bubblewrap=0.11.1
  - etcd=3.4.16
  - kubernetes-client=1.34.3
  - kubernetes-server=1.34.3
