import { expect, test } from "vitest";
import { z } from "zod";
import * as schemas from "../api/schemas.ts";
import { fieldLabel } from "../messages/field-labels.ts";
import { ENDPOINT_LIST } from "./table.ts";

function namesIn(node) {
  if (typeof node !== "object" || node === null) return [];
  // An answer that is sent back has these, which are ignored.
  const { properties: { warnings: _, notes: __, ...properties } = {}, ...rest } = node;
  return [...Object.keys(properties), ...[properties, rest].flatMap(Object.values).flatMap(namesIn)];
}

test("every field of a request that the gateway validates has a label in both languages", () => {
  const inputs = ENDPOINT_LIST.flatMap(([, { schemas: build, bodyMode }]) => {
    const { params, query, body } = build?.(schemas) ?? {};
    // A streamed document is the user's own file, whose paths are shown as they are.
    return [params && z.object(params), query, bodyMode !== "jsonStream" && body].filter(Boolean);
  });
  const names = new Set(
    inputs.flatMap((input) => namesIn(z.toJSONSchema(input, { io: "input", unrepresentable: "any" }))),
  );
  expect(names.size).toBeGreaterThan(100);
  expect([...names].filter((name) => ["en", "zh"].some((language) => fieldLabel(name, language) === name))).toEqual([]);
});
