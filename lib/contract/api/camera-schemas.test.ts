import { expect, test } from "vitest";
import { cameraTrack } from "./camera-schemas.ts";
import { issueMessage } from "./validation-issues.ts";

const HERE = { x: 0, y: 0, z: 0 };
const ROUND = { name: "A", kind: "director" };

test.each([
  ["aimedAtItself", { cameras: [{ keys: [{ positionCm: HERE, targetCm: HERE }] }] }],
  ["cameraIdTaken", { cameras: [ROUND, ROUND] }],
  ["notCameraId", { cameras: [ROUND], cuts: [{ cameraId: "B" }] }],
  ["timeTaken", { cameras: [ROUND], cuts: [{ cameraId: "A" }, { cameraId: "A" }] }],
  ["notIdRanges", { cameras: [{ ...ROUND, subject: " " }] }],
  ["notAnOption", { cameras: [{ kind: "crane" }] }],
])("a track's refusal names its cause in every language: %s", (code, track) => {
  expect(issueMessage(cameraTrack.safeParse(track).error.issues[0], track).code).toBe(code);
});
