version: v2
clean: true
inputs:
  - directory: ../../../proto
    paths: [../../../proto/meno/v1]
  - directory: proto
plugins:
  - local: protoc-gen-es
    out: generated
    opt: [target=ts, import_extension=js]
