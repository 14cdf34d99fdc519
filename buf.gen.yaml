# Stubs for other languages: `buf generate` writes them to dist/stubs. Each plugin must be on PATH,
# so keep only the languages that you need. See docs/clients.md.
version: v2
inputs:
  - directory: proto
managed:
  enabled: true
  override:
    # The import path of the folder that you put the Go stubs in.
    - file_option: go_package_prefix
      value: example.com/stubs
plugins:
  - local: protoc-gen-go
    out: dist/stubs/go
    opt: paths=source_relative
  - local: protoc-gen-go-grpc
    out: dist/stubs/go
    opt: paths=source_relative
  - protoc_builtin: java
    out: dist/stubs/java
  - local: protoc-gen-grpc-java
    out: dist/stubs/java
  - protoc_builtin: csharp
    out: dist/stubs/csharp
  - local: grpc_csharp_plugin
    out: dist/stubs/csharp
  - protoc_builtin: php
    out: dist/stubs/php
  - local: grpc_php_plugin
    out: dist/stubs/php
  - protoc_builtin: ruby
    out: dist/stubs/ruby
  - local: grpc_ruby_plugin
    out: dist/stubs/ruby
