version: 1
env:
  STORE_DOCUMENT: store.yaml
