version: v2
clean: true
plugins:
  - local: [node, node_modules/@bufbuild/protoc-gen-es/bin/protoc-gen-es]
    out: proto/generated
    opt: [target=ts, import_extension=ts]
