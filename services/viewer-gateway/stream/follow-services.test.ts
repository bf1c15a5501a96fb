import { create } from "@bufbuild/protobuf";
import { expect, test, vi } from "vitest";
import { safetyFromWire } from "#client/stream-reader.ts";
import { SafetyStatusSchema } from "#proto";
import { followSafety } from "./follow-services.ts";

test("a verdict is withdrawn while safety is silent, and returns with it", () => {
  const clock = { ms: 0 };
  vi.spyOn(performance, "now").mockImplementation(() => clock.ms);
  const listeners = new Map();
  let beat;
  let told;
  const bus = { subscribeLatest: (schema, listener) => listeners.set(schema, listener) };
  const notify = ({ value }) => (told = safetyFromWire(create(SafetyStatusSchema, value)));
  followSafety({ bus, every: (_, task) => (beat = task) }, { notify });
  const toldAfter = (ms) => {
    clock.ms += ms;
    beat();
    return told;
  };
  listeners.get(SafetyStatusSchema)({ checkedDrones: 7 });
  expect(toldAfter(2000)).toMatchObject({ checkedDrones: 7 });
  expect(toldAfter(1000)).toBeNull();
  listeners.get(SafetyStatusSchema)({ checkedDrones: 8 });
  expect(toldAfter(1000)).toMatchObject({ checkedDrones: 8 });
});
