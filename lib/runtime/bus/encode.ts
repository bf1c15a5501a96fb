import { create, type DescMessage, type MessageInitShape, toBinary } from "@bufbuild/protobuf";
import { BinaryWriter, WireType } from "@bufbuild/protobuf/wire";

const LARGE_BYTES = 4096;

/**
 * A message's protobuf bytes, in a buffer of their own. Large columns are appended after the other fields, which
 * protobuf allows, and so are copied once: `toBinary` would copy them each time it doubled its buffer, and at 65,536
 * drones that garbage cost more than the rest of ingest.
 */
export function encode<D extends DescMessage>(schema: D, init: MessageInitShape<D>): Uint8Array {
  const rest: Record<string, unknown> = { ...init };
  const columns: Uint8Array[] = [];
  for (const { localName, number } of schema.fields) {
    const value = rest[localName];
    if (!(value instanceof Uint8Array) || value.length < LARGE_BYTES) continue;
    columns.push(new BinaryWriter().tag(number, WireType.LengthDelimited).uint32(value.length).finish(), value);
    rest[localName] = undefined;
  }
  rest.$typeName = undefined;
  const head = toBinary(schema, create(schema, rest as MessageInitShape<D>));
  if (columns.length === 0) return head;

  const bytes = Buffer.allocUnsafeSlow(columns.reduce((sum, { length }) => sum + length, head.length));
  let offset = 0;
  for (const part of [head, ...columns]) {
    bytes.set(part, offset);
    offset += part.length;
  }
  return bytes;
}
