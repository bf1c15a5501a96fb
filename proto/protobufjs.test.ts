// Other programs load the .proto files with protobufjs, and the services use protobuf-es's generated types.
import { readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fromBinary, getOption, ScalarType, toBinary } from "@bufbuild/protobuf";
import { nestedTypes, reflect } from "@bufbuild/protobuf/reflect";
import fc from "fast-check";
import protobuf from "protobufjs";
import { expect, test } from "vitest";
import { encode } from "#runtime/bus/encode.ts";
import * as generated from "./index.ts";

const SAMPLING = { seed: 1, numRuns: 211 };
/** Enough for `Struct`, which contains itself. */
const MOST_DEPTH = 6;
const SCALARS = {
  [ScalarType.DOUBLE]: fc.double(),
  [ScalarType.FLOAT]: fc.float(),
  [ScalarType.INT32]: fc.integer(),
  [ScalarType.SINT32]: fc.integer(),
  [ScalarType.UINT32]: fc.integer({ min: 0, max: 2 ** 32 - 1 }),
  [ScalarType.BOOL]: fc.boolean(),
  [ScalarType.STRING]: fc.string({ unit: "grapheme" }),
  // The bus writes a long column after the other fields.
  [ScalarType.BYTES]: fc.oneof(fc.uint8Array(), fc.constant(new Uint8Array(5000).fill(7))),
};
const POOLS = new Map(
  Object.entries(SCALARS).map(([type, arbitrary]) => [Number(type), fc.sample(arbitrary, SAMPLING)]),
);

const root = new protobuf.Root();
root.resolvePath = (_importer, path) =>
  path.startsWith("google/")
    ? createRequire(import.meta.url).resolve(`protobufjs/${path}`)
    : join(import.meta.dirname, path);
root.loadSync(readdirSync(join(import.meta.dirname, "swarmstage/v1")).map((name) => `swarmstage/v1/${name}`));
root.resolveAll();

const declared = Object.values(generated).flatMap((item) => (item.kind === "file" ? [...nestedTypes(item)] : []));
const declaredAs = (kind) => declared.filter((item) => item.kind === kind);

/** The same random values in every field, for each library. `round` picks the member of each oneof. */
function fill(schema, round, draw, depth = 0) {
  const [ours, theirs] = [reflect(schema), {}];
  const valueFor = (field) => {
    if (field.message) return fill(field.message, round + 1, draw, depth + 1);
    const value = draw(field.enum?.values.map(({ number }) => number) ?? POOLS.get(field.scalar));
    return { ours: value, theirs: value };
  };
  for (const member of schema.members) {
    const field = member.kind === "oneof" ? member.fields[round % member.fields.length] : member;
    if (field.message && depth >= MOST_DEPTH) continue;
    const values = Array.from({ length: ["list", "map"].includes(field.fieldKind) ? 2 : 1 }, () => valueFor(field));
    if (field.fieldKind === "list") {
      for (const value of values) ours.get(field).add(value.ours);
      theirs[field.jsonName] = values.map((value) => value.theirs);
    } else if (field.fieldKind === "map") {
      const keyOf = (index) => (field.mapKey === ScalarType.STRING ? `键 ${index}` : index);
      for (const [index, value] of values.entries()) ours.get(field).set(keyOf(index), value.ours);
      theirs[field.jsonName] = Object.fromEntries(values.map((value, index) => [keyOf(index), value.theirs]));
    } else {
      ours.set(field, values[0].ours);
      theirs[field.jsonName] = values[0].theirs;
    }
  }
  return { ours, theirs };
}

test("both libraries find the same messages, enums, services and subjects", () => {
  const found = root.lookup("swarmstage.v1").nestedArray.filter((item) => !item.extend);
  const names = (items) => items.map(({ name }) => name).sort();
  expect(names(found)).toEqual(names(declared.filter(({ kind, parent }) => kind !== "extension" && !parent)));
  for (const { typeName, values } of declaredAs("enum")) {
    expect({ ...root.lookupEnum(typeName).values }).toEqual(
      Object.fromEntries(values.map(({ name, number }) => [name, number])),
    );
  }
  for (const schema of declaredAs("message")) {
    expect(root.lookupType(schema.typeName).getOption("(subject)") ?? "").toBe(getOption(schema, generated.subject));
  }
  for (const method of declaredAs("service").flatMap(({ methods }) => methods)) {
    const theirs = root.lookupService(method.parent.typeName).methods[method.name];
    expect(theirs.getOption("(request_subject)")).toBe(getOption(method, generated.request_subject));
  }
});

test.each(declaredAs("message").map((schema) => [schema.name, schema]))(
  "each library reads the %s that the other writes",
  (_name, schema) => {
    const type = root.lookupType(schema.typeName);
    // With defaults, since a zero that has no presence is not written.
    const plain = (message) => type.toObject(message, { bytes: String, defaults: true });
    const hexOf = (message) => Buffer.from(toBinary(schema, message)).toString("hex");
    let draws = schema.name.length;
    const draw = (pool) => pool[draws++ % pool.length];
    for (let round = 0; round < Math.max(5, ...schema.oneofs.map(({ fields }) => fields.length)); round++) {
      const { ours, theirs } = fill(schema, round, draw);
      expect(plain(type.decode(encode(schema, ours.message)))).toEqual(plain(type.fromObject(theirs)));
      expect(hexOf(fromBinary(schema, type.encode(theirs).finish()))).toBe(hexOf(ours.message));
    }
  },
);
