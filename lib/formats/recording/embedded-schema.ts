import { clone, create, type DescEnum, type DescFile, type DescMessage, toBinary } from "@bufbuild/protobuf";
import { DescriptorProtoSchema, FileDescriptorSetSchema } from "@bufbuild/protobuf/wkt";

/**
 * The `FileDescriptorSet` with which any MCAP tool decodes a message. It holds only the types that the message uses:
 * whole files, with their services and bus options, would outweigh a short recording.
 */
export function embeddedSchemaOf(root: DescMessage): Uint8Array {
  const types = new Set<DescMessage | DescEnum>();
  const visited = new Set<DescMessage | DescEnum>();
  // A type is added after those it uses, and so a file after those it imports, as protobuf's loaders require.
  const visit = (type: DescMessage | DescEnum): void => {
    if (visited.has(type)) return;
    visited.add(type);
    for (const used of typesUsedBy(type)) visit(used);
    types.add(type);
  };
  visit(root);

  const typesIn = (file: DescFile): Array<DescMessage | DescEnum> => [...types].filter((type) => type.file === file);
  const lastUses = [...new Set([...types].map(({ file }) => file).reverse())].reverse();
  const file = lastUses.map((source) => ({
    name: source.proto.name,
    package: source.proto.package,
    syntax: source.proto.syntax,
    dependency: source.dependencies.filter((other) => typesIn(other).length > 0).map(({ proto }) => proto.name),
    enumType: source.enums.filter((type) => types.has(type)).map(({ proto }) => proto),
    messageType: source.messages
      .filter((type) => types.has(type))
      .map(({ proto }) => Object.assign(clone(DescriptorProtoSchema, proto), { options: undefined })),
  }));
  return toBinary(FileDescriptorSetSchema, create(FileDescriptorSetSchema, { file }));
}

function typesUsedBy(type: DescMessage | DescEnum): Array<DescMessage | DescEnum> {
  return type.kind === "enum" ? [] : type.fields.flatMap((field) => field.message ?? field.enum ?? []);
}
