import { EventEmitter } from "node:events";
import { expect, test } from "vitest";
import { frameOf } from "#kit/frames.ts";
import { followProgrammeSource } from "./programme-source.ts";

test("the plan is shown without the fleet's attitudes, which return with the fleet", () => {
  const stage = new EventEmitter();
  const shown = { northCm: 0, attitudesDeg: [] };
  followProgrammeSource(
    stage,
    ({ positionsCm }) => (shown.northCm = positionsCm[0]),
    ({ attitudesDeg }) => (shown.attitudesDeg = [...attitudesDeg]),
  );
  const fly = (rollDeg: number) => {
    stage.emit("plan", frameOf([{ id: 1, atCm: [200, 0, 0] }]));
    stage.emit("frame", frameOf([{ id: 1, atCm: [100, 0, 0] }]));
    stage.emit("attitudes", { ids: Uint16Array.of(1), attitudesDeg: Float32Array.of(rollDeg, 0, 90), timeMs: 0 });
  };
  fly(10);
  expect(shown).toEqual({ northCm: 100, attitudesDeg: [10, 0, 90] });
  stage.emit("programme", { source: "plan" });
  fly(20);
  expect(shown).toEqual({ northCm: 200, attitudesDeg: [] });
  stage.emit("programme", { source: "fleet" });
  expect(shown).toEqual({ northCm: 100, attitudesDeg: [20, 0, 90] });
});
