import { clone, create, type DescEnum, type DescFile, type DescMessage, toBinary } from "@bufbuild/protobuf";
import { DescriptorProtoSchema, FileDescriptorSetSchema } from "@bufbuild/protobuf/wkt";

/**
 * The `FileDescriptorSet` with which any MCAP tool decodes a message. It holds only the types that the message uses:
 * whole files, with their services and bus options, would outweigh a short recording.
 */
export function embeddedSchemaOf(root: DescMessage): Uint8Array {
  // A Set's iteration also visits what is added meanwhile, and a recursive type only once.
  const types = new Set<DescMessage | DescEnum>([root]);
  for (const type of types) for (const used of typesUsedBy(type)) types.add(used);

  const usedFiles = new Set([...types].map(({ file }) => file));
  const importsOf = ({ dependencies }: DescFile): DescFile[] => dependencies.filter((other) => usedFiles.has(other));
  // Protobuf's loaders need each file after those that it imports.
  const inLoadOrder = (source: DescFile): DescFile[] => [...importsOf(source).flatMap(inLoadOrder), source];
  const file = [...new Set(inLoadOrder(root.file))].map((source) => ({
    name: source.proto.name,
    package: source.proto.package,
    syntax: source.proto.syntax,
    dependency: importsOf(source).map(({ proto }) => proto.name),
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
