import { create } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { statsFromWire } from "#contract/wire/status-from-wire.ts";
import { StageStatusSchema } from "#proto";
import { measuredStats } from "./measured-stats.ts";

test("zeros are a measurement only if state sent them", () => {
  const stats = statsFromWire(create(StageStatusSchema));
  expect(["first", ""].map((epoch) => measuredStats({ epoch, stats }))).toEqual([stats, undefined]);
});
