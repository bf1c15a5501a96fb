import { create, equals, fromBinary } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { InputFrameSchema } from "#proto";
import { encode } from "./encode.ts";

const column = (length: number, seed: number) => Uint8Array.from({ length }, (_, at) => at * seed);

test.each([
  [8, 8],
  [5000, 8],
  [8, 5000],
  [5000, 70_000],
])("a column of %i bytes, and a nested one of %i, are read back with all other fields", (outer, nested) => {
  const telemetry = { senders: ["a", "b"], heardIds: column(6, 3), sampleValues: column(nested, 5) };
  const frame = { sequence: 7, colors: column(outer, 7), telemetry };
  const expected = create(InputFrameSchema, frame);
  for (const init of [frame, expected]) {
    const read = fromBinary(InputFrameSchema, encode(InputFrameSchema, init));
    expect(equals(InputFrameSchema, read, expected)).toBe(true);
  }
});
