import { expect, test } from "vitest";
import { qualityIn } from "#contract/limits/picture.ts";
import { QualityGovernor } from "./quality.ts";

function levelAfter(framesMs: number[], gpuName = "ANGLE (Intel, UHD Graphics 620)"): string {
  const governor = new QualityGovernor(gpuName);
  for (const frameMs of framesMs) governor.observe(frameMs);
  return governor.levelFor("auto");
}

const frames = (count: number, frameMs: number): number[] => Array(count).fill(frameMs);

test("beams and sparks are coarse only where drawing is in software and no level is chosen", () => {
  const [software, gpu] = [new QualityGovernor("SwiftShader"), new QualityGovernor("NVIDIA GeForce RTX 3060")];
  expect([software.isCoarseFor("auto"), software.isCoarseFor("low"), gpu.isCoarseFor("auto")]).toEqual([
    true,
    false,
    false,
  ]);
});

test("software rendering starts at the lowest level, unless another is chosen", () => {
  expect(levelAfter([], "ANGLE (Microsoft Basic Render Driver)")).toBe("low");
  expect(new QualityGovernor("SwiftShader").levelFor("high")).toBe("high");
});

test("a GPU that cannot keep up steps down until it can, and stays there", () => {
  expect(levelAfter([...frames(40, 50), ...frames(1000, 16)])).toBe("medium");
  expect(levelAfter([...frames(200, 50), ...frames(1000, 16)])).toBe("low");
});

test("a 24 Hz output, a hitch and a hidden tab cost no quality", () => {
  expect(levelAfter(frames(1000, 41.7))).toBe("high");
  expect(levelAfter([900, 60_000, ...frames(20, 16), 60_000, ...frames(500, 16)])).toBe("high");
});

test("late frames do not add up across the pauses of a still picture", () => {
  const governor = new QualityGovernor("ANGLE (Intel, UHD Graphics 620)");
  for (const frameMs of frames(100, 300)) {
    governor.observe(frameMs);
    governor.interrupt();
  }
  expect(governor.levelFor("auto")).toBe("high");
});

test("a link names a level in any case, and any other word leaves it automatic", () => {
  expect(["?quality=High", "?quality=best", ""].map(qualityIn)).toEqual(["high", "auto", "auto"]);
});
