import fc from "fast-check";
import { expect, test } from "vitest";
import { anySections, keysFrom, showOf } from "#kit/curves.ts";
import { CurvePlayer } from "#model/curves/curve-player.ts";
import { sectionDocumentOf } from "#model/curves/keys.ts";
import { bake } from "./fit-curves.ts";

const USUAL = { toleranceCm: 5, toleranceDeg: 1, toleranceColor: 2 };

/** Drone 7 at ten frames a second. Each frame is `[z, brightness]`, or null while it is absent. */
function recordingOf(frames, intervalS = 0.1) {
  const frameAt = (timeS) => Math.round(timeS / intervalS);
  return {
    ids: Uint16Array.of(7),
    durationS: (frames.length - 1) * intervalS,
    frameBeside: async (timeS) => (frameAt(timeS) + 1) * intervalS,
    sample(timeS) {
      const [z, brightness] = frames[frameAt(timeS)] ?? [Number.NaN, 255];
      const positionsCm = Float32Array.of(z * 0 + 0, 0, z);
      return { positionsCm, attitudesDeg: new Float32Array(), colors: Uint8Array.of(255, 255, 255, brightness) };
    },
  };
}

/** Through the document's checks, which a baked show must pass when it is exported and read again. */
async function baked(source, tolerances = USUAL) {
  const { ids, pack, warnings } = await bake(source, tolerances);
  const sections = Array.from(ids, (droneId, index) => sectionDocumentOf({ droneId, isRecording: false, pack, index }));
  return { curves: sections[0]?.curves, player: new CurvePlayer(showOf(sections)), warnings };
}

test("every frame is within the tolerances, and what is off stays off", async () => {
  const tolerances = fc.record({ toleranceCm: fc.nat(50), toleranceDeg: fc.nat(90), toleranceColor: fc.nat(30) });
  await fc.assert(
    fc.asyncProperty(anySections, tolerances, async (sections, given) => {
      const source = new CurvePlayer(showOf(sections));
      const { player } = await baked(source, given);
      expect(player.durationS).toBe(source.durationS);
      const worst = { cm: 0, deg: 0, color: 0, glow: 0 };
      for (let frame = 0; frame / 30 <= source.durationS; frame++) {
        const [was, is] = [source.sample(frame / 30), player.sample(frame / 30)];
        for (let row = 0; row < source.ids.length; row++) {
          const offCm = [0, 1, 2].map((axis) => is.positionsCm[row * 3 + axis] - was.positionsCm[row * 3 + axis]);
          worst.cm = Math.max(worst.cm, Math.hypot(...offCm));
        }
        for (const [i, degrees] of was.attitudesDeg.entries()) {
          worst.deg = Math.max(worst.deg, Math.abs((((is.attitudesDeg[i] ?? 0) - degrees + 540) % 360) - 180));
        }
        for (const [i, level] of was.colors.entries()) {
          worst.color = Math.max(worst.color, Math.abs(is.colors[i] - level));
          if (level === 0) worst.glow = Math.max(worst.glow, is.colors[i]);
        }
      }
      // Poses are 32-bit.
      expect(worst.cm).toBeLessThan(given.toleranceCm + 1e-3);
      expect(worst.deg).toBeLessThan(given.toleranceDeg + 1e-3);
      expect(worst.color).toBeLessThanOrEqual(given.toleranceColor);
      expect(worst.glow).toBe(0);
    }),
    { numRuns: 30 },
  );
});

test("a straight flight is two keys, a switch is a step, and a curve at rest has none", async () => {
  const frames = Array.from({ length: 21 }, (_, i) => [i * 10, i < 10 ? 20 : 200]);
  expect((await baked(recordingOf(frames))).curves).toEqual({
    z: keysFrom([0, 0], [2, 200]),
    brightness: keysFrom([0, 20, "step"], [1, 200], [2, 200]),
  });
});

test("a steady spin keeps its direction", async () => {
  const yaw = keysFrom(...Array.from({ length: 9 }, (_, i) => [i, (i * 120) % 360]));
  const { curves, player } = await baked(new CurvePlayer(showOf([{ droneId: 1, curves: { yaw } }])));
  expect(curves.yaw.length).toBeLessThan(9);
  expect(player.sample(5).attitudesDeg[2]).toBeCloseTo(240, 2);
});

test("an absent drone is dark, and holds its place", async () => {
  const { player } = await baked(recordingOf([null, [100, 255], [200, 255], null, null, [900, 255], null]));
  const seen = [0.05, 0.15, 0.35, 0.49, 0.55, 9].map((timeS) => {
    const { positionsCm, colors } = player.sample(timeS);
    return [Math.round(positionsCm[2]), colors[3]];
  });
  expect(seen).toEqual([
    [100, 0],
    [150, 255],
    [200, 0],
    [200, 0],
    [900, 255],
    [900, 0],
  ]);
});

test("no flight is invented across a long gap between frames", async () => {
  const { player } = await baked(
    recordingOf(
      [
        [0, 255],
        [500, 255],
      ],
      10,
    ),
  );
  expect([9, 10].map((timeS) => player.sample(timeS).positionsCm[2])).toEqual([0, 500]);
});

test("a drone beyond the reach of curves is left out there, with a warning", async () => {
  const { curves, warnings } = await baked(
    recordingOf([
      [5, 255],
      [2e7, 255],
    ]),
  );
  expect(curves.z).toEqual(keysFrom([0, 5, "step"]));
  expect(warnings).toMatchObject([{ code: "bakeDarkensFarDrones", detail: expect.stringContaining("100 km") }]);
});
