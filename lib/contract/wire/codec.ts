// Converts between an object of the API and the protobuf message that mirrors it, by the message's descriptor.
// bus.proto defines the field options that it goes by. A message with `values` and `mask` is a partial object.
import {
  create,
  type DescField,
  type DescMessage,
  getOption,
  type JsonObject,
  type MessageInitShape,
  type MessageShape,
} from "@bufbuild/protobuf";
import { protoCamelCase } from "@bufbuild/protobuf/reflect";
import type { FieldMask } from "@bufbuild/protobuf/wkt";
import { bytesOf, columnOf } from "#core/drones/columns.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { components, nullable, omit_empty } from "#proto";
import { generalMessages } from "../messages/general.ts";

/** A level takes up to three nested messages, and protobuf's decoders stop at 100. */
const MOST_STRUCT_LEVELS = 30;

type Fields = Record<string, unknown>;

export interface Codec<Value, Schema extends DescMessage> {
  schema: Schema;
  toWire(value: Value): MessageShape<Schema>;
  /** Does not validate: give a request to `parseRequest` next. An unset message reads as an empty one. */
  fromWire(message: MessageShape<Schema> | undefined): Value;
}

export function codecOf<Value, Schema extends DescMessage>(schema: Schema): Codec<Value, Schema> {
  return {
    schema,
    toWire: (value) => create(schema, toInit(schema, value as Fields) as MessageInitShape<Schema>),
    fromWire: (message) => toObject(schema, message ?? create(schema)) as Value,
  };
}

/** For a `google.protobuf.Struct` field. Drops `undefined`, which would arrive as null. A 400 if it is nested too deeply. */
export function toStruct(value: object): JsonObject {
  const copy = (part: unknown, level: number): unknown => {
    if (typeof part !== "object" || part === null) return part;
    if (level > MOST_STRUCT_LEVELS) {
      throw new RequestFailure(400, generalMessages.nestedTooDeeply({ most: MOST_STRUCT_LEVELS }));
    }
    if (Array.isArray(part)) return part.map((item) => copy(item, level + 1));
    const given = Object.entries(part).filter(([, item]) => item !== undefined);
    return Object.fromEntries(given.map(([name, item]) => [name, copy(item, level + 1)]));
  };
  return copy(value, 1) as JsonObject;
}

function toInit(schema: DescMessage, object: Fields): Fields {
  const init: Fields = {};
  for (const field of schema.fields) {
    const value = object[field.localName];
    if (value === undefined || value === null) continue;
    const names = optionsOf(field).components;
    init[field.localName] = names.length > 0 ? toColumn(value as Fields[], names) : mapMessages(field, value, toInit);
  }
  const whole = schema.field.mask && schema.field.values.message;
  if (!whole) return init;
  const paths = whole.fields.filter(({ localName }) => object[localName] !== undefined).map(({ name }) => name);
  return { ...init, values: toInit(whole, object), mask: { paths } };
}

function toObject(schema: DescMessage, message: Fields): Fields {
  const object: Fields = {};
  for (const field of schema.fields) {
    const { isNullable, omitsEmpty, components: names } = optionsOf(field);
    const value = message[field.localName];
    if (value === undefined) {
      if (isNullable) object[field.localName] = null;
    } else if (!omitsEmpty || (value as ArrayLike<unknown>).length > 0) {
      object[field.localName] =
        names.length > 0 ? fromColumn(value as Uint8Array, names) : mapMessages(field, value, toObject);
    }
  }
  if (!schema.field.mask) return object;
  const { values, mask, ...rest } = object as { values?: Fields; mask?: FieldMask };
  const given = mask?.paths.map(protoCamelCase) ?? [];
  return { ...rest, ...Object.fromEntries(given.map((name) => [name, values?.[name] ?? null])) };
}

/** Scalars pass as they are, and so does a `Struct`, which the generated types hold as a plain object. */
function mapMessages(field: DescField, value: unknown, convert: typeof toInit): unknown {
  const { message } = field;
  if (!message || message.typeName === "google.protobuf.Struct") return value;
  return Array.isArray(value) ? value.map((item) => convert(message, item)) : convert(message, value as Fields);
}

function toColumn(items: Fields[], names: string[]): Uint8Array {
  const column = new Float64Array(items.length * names.length);
  let at = 0;
  for (const item of items) for (const name of names) column[at++] = item[name] as number;
  return bytesOf(column);
}

function fromColumn(bytes: Uint8Array, names: string[]): Fields[] {
  const column = columnOf(Float64Array, bytes);
  const items: Fields[] = [];
  for (let at = 0; at < column.length; ) {
    const item: Fields = {};
    for (const name of names) item[name] = column[at++];
    items.push(item);
  }
  return items;
}

interface FieldOptions {
  isNullable: boolean;
  omitsEmpty: boolean;
  components: string[];
}

/** `getOption` decodes the option anew at each call. */
const knownOptions = new Map<DescField, FieldOptions>();

function optionsOf(field: DescField): FieldOptions {
  const options = knownOptions.get(field) ?? {
    isNullable: getOption(field, nullable),
    omitsEmpty: getOption(field, omit_empty),
    components: getOption(field, components),
  };
  knownOptions.set(field, options);
  return options;
}
