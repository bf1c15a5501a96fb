import { create, type DescMessage, type MessageInitShape, toBinary } from "@bufbuild/protobuf";
import { BinaryWriter, WireType } from "@bufbuild/protobuf/wire";

const LARGE_BYTES = 4096;

/**
 * A message's protobuf bytes, in a buffer of their own. Large columns are appended after the other fields, which
 * protobuf allows, and so are copied once: `toBinary` would copy them each time it doubled its buffer, and at 65,536
 * drones that garbage cost more than the rest of ingest.
 */
export function encode<D extends DescMessage>(schema: D, init: MessageInitShape<D>): Uint8Array {
  const parts = partsOf(schema, init);
  if (parts.length === 1) return parts[0];

  const bytes = Buffer.allocUnsafeSlow(lengthOf(parts));
  let offset = 0;
  for (const part of parts) {
    bytes.set(part, offset);
    offset += part.length;
  }
  return bytes;
}

/** The small fields, and then each large column, or message with such columns, behind its tag. */
function partsOf(schema: DescMessage, init: object): Uint8Array[] {
  const rest: Record<string, unknown> = { ...init, $typeName: undefined };
  const parts: Uint8Array[] = [];
  for (const field of schema.fields) {
    const value = rest[field.localName];
    let body: Uint8Array[];
    if (isLarge(value)) body = [value];
    else if (field.fieldKind === "message" && hasLarge(value)) body = partsOf(field.message, value);
    else continue;
    parts.push(new BinaryWriter().tag(field.number, WireType.LengthDelimited).uint32(lengthOf(body)).finish(), ...body);
    rest[field.localName] = undefined;
  }
  return [toBinary(schema, create(schema, rest)), ...parts];
}

function isLarge(value: unknown): value is Uint8Array {
  return value instanceof Uint8Array && value.length >= LARGE_BYTES;
}

function hasLarge(message: unknown): message is object {
  return message instanceof Object && Object.values(message).some(isLarge);
}

function lengthOf(parts: readonly Uint8Array[]): number {
  return parts.reduce((sum, { length }) => sum + length, 0);
}
