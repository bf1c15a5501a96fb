import { describe, expect, test } from "vitest";
import { lossPercent } from "#core/traffic/loss.ts";
import { dronePacket, LED, POSITION, packet, range, STATE, SYNC, seededRandom } from "#kit/ldlink-packets.ts";
import { LdlinkReader } from "./reader.ts";

const ignore = () => {};
function newReader() {
  const listener = { onShowData: ignore, onFrame: ignore, onFault: ignore, onPoll: ignore, onCommand: ignore };
  return new LdlinkReader(listener, { universeZero: "auto" });
}

/** A frame's packets, each as [opcode, universe]. */
const SHAPES: Record<string, number[][]> = {
  "one packet": [[STATE, 0]],
  "13 packets": range(13).map(() => [STATE, 0]),
  "255 packets": range(255).map(() => [STATE, 0]),
  "256 universes": range(256).map((universe) => [STATE, universe]),
  "600 packets": range(600).map(() => [STATE, 0]),
  "4 universes": range(4, 1).map((universe) => [STATE, universe]),
  "10 universes of 4 packets": range(40).map((i) => [STATE, 1 + (i >> 2)]),
  "positions, then colours": range(30).map((i) => [i < 20 ? POSITION : LED, 0]),
  "positions and colours by universe": range(12).map((i) => [i % 2 ? LED : POSITION, 1 + (i >> 1)]),
};
const COUNTING = ["packet", "universe", "universeOpcode"];
const SYNCS = ["none", "shared", "counted apart", "zero"];

function stream(shape: number[][], scheme: string, sync: string, packets: number, first = 240) {
  const counters = new Map<string, number>();
  const next = (key: string) => counters.set(key, (counters.get(key) ?? first - 1) + 1).get(key);
  const sent: Array<{ bytes: Buffer; atMs: number; isCounted: boolean }> = [];
  for (let frame = 0; sent.length < packets; frame++) {
    const numberOf = (opcode: number, universe: number) => {
      if (scheme === "frame") return first + frame;
      if (scheme === "constant") return first;
      return next({ packet: "", universe: `${universe}` }[scheme] ?? `${universe} ${opcode}`);
    };
    const atMs = frame * 33;
    for (const [i, [opcode, universe]] of shape.entries()) {
      const bytes = dronePacket({ opcode, universe, sequence: numberOf(opcode, universe) }, [i], frame);
      sent.push({ bytes, atMs, isCounted: true });
    }
    if (sync === "none") continue;
    const sequence = sync === "shared" ? numberOf(SYNC, 0) : sync === "zero" ? 0 : first + frame;
    sent.push({ bytes: packet({ opcode: SYNC, sequence }), atMs, isCounted: sync !== "zero" });
  }
  return sent;
}

function lossOf(sent: Array<{ bytes: Buffer; atMs: number }>) {
  const reader = newReader();
  for (const { bytes, atMs } of sent) reader.read(bytes, atMs);
  return reader.readLoss();
}

const numbered = (sequences: number[], atMs = 0) =>
  sequences.map((sequence) => ({ bytes: dronePacket({ opcode: STATE, sequence }, [sequence], sequence), atMs }));

describe.each(Object.entries(SHAPES))("frames of %s", (_, shape) => {
  test.each([...COUNTING, "frame", "constant"])("a clean stream never shows loss under the %s scheme", (scheme) => {
    for (const sync of SYNCS) {
      const reader = newReader();
      for (const [i, { bytes, atMs }] of stream(shape, scheme, sync, 1500).entries()) {
        reader.read(bytes, atMs);
        if (i < 50 || i % 97 === 0) expect(reader.readLoss().loss?.lost ?? 0, `Sync ${sync}, packet ${i}`).toBe(0);
      }
      if (COUNTING.includes(scheme)) expect(reader.readLoss().loss?.lost).toBe(0);
    }
  });

  test.each(COUNTING)("5%% dropped reads within a tenth of the truth under the %s scheme", (scheme) => {
    const random = seededRandom(5);
    for (const sync of SYNCS) {
      // A counter's first and last packets vanish without trace, so many counters need a longer stream.
      const sent = stream(shape, scheme, sync, shape.length === 256 ? 12_000 : 3000);
      const dropped = new Set(sent.filter(() => random() < 0.05));
      const truth = [...dropped].filter(({ isCounted }) => isCounted).length;
      const lost = lossOf(sent.filter((one) => !dropped.has(one))).loss?.lost ?? 0;
      expect(Math.abs(lost - truth), `Sync ${sync}: ${lost} of ${truth}`).toBeLessThan(truth / 10);
    }
  });
});

test.each([
  ["packet", "10 universes of 4 packets"],
  ["packet", "256 universes"],
  ["universe", "10 universes of 4 packets"],
  ["universeOpcode", "positions, then colours"],
])("recognises the %s scheme in %s", (scheme, shape) => {
  expect(lossOf(stream(SHAPES[shape], scheme, "none", 1500)).scheme).toBe(scheme);
});

test.each(["frame", "constant"])("the %s scheme cannot reveal loss, and says so", (scheme) => {
  const sent = stream(SHAPES["13 packets"], scheme, "shared", 1000).filter((_, i) => i % 20 !== 7);
  expect(lossOf(sent)).toEqual({ scheme, loss: undefined });
});

test("random numbers reveal nothing", () => {
  const random = seededRandom(1);
  expect(lossOf(numbered(range(500).map(() => Math.floor(random() * 256)))).loss).toBeUndefined();
});

test.each([
  [[1, 3, 2, 4, 4], 0],
  [[2, 1, 3, 4], 0],
  [[1, 2, 4, 5], 1],
  [[254, 255, 0, 1], 0],
  [[253, 254, 1, 2], 2],
  [[1, 2, 4, 5, 3, 3, 6], 0],
  [[...range(60), ...range(60), 60], 0],
  [[0, ...range(100, 2), 1, 102], 0],
])("numbers %j show %i lost", (sequences, lost) => {
  expect(lossOf(numbered(sequences)).loss?.lost).toBe(lost);
});

test.each([3, 40, 127, 128, 200])("a burst of %i lost packets is counted exactly", (burst) => {
  const sent = stream(SHAPES["600 packets"], "packet", "shared", 1800);
  sent.splice(700, burst);
  expect(lossOf(sent).loss?.lost).toBe(burst);
});

test("loss is a share of the packets sent", () => {
  const { loss } = lossOf(numbered(range(100).filter((i) => i % 20 !== 10)));
  expect(loss && lossPercent(loss)).toBe(5);
});

test("a restart after a second of silence is no loss, and keeps the loss before it", () => {
  expect(lossOf([...numbered([1, 2, 4, 5]), ...numbered([90, 91, 92], 1000)]).loss?.lost).toBe(1);
});

test("a sender may come back with another scheme", () => {
  const shape = SHAPES["10 universes of 4 packets"];
  const later = stream(shape, "universe", "none", 200, 0).map(({ bytes, atMs }) => ({ bytes, atMs: atMs + 9000 }));
  const reading = lossOf([...stream(shape, "packet", "none", 4000), ...later]);
  expect(reading).toMatchObject({ scheme: "universe", loss: { lost: 0 } });
});

test("colours at a third of the rate of positions are no loss to a frame counter", () => {
  const sent = range(90).flatMap((sequence) =>
    (sequence % 3 ? [POSITION] : [POSITION, LED]).map((opcode) => ({
      bytes: dronePacket({ opcode, sequence }, [1], sequence),
      atMs: sequence * 33,
    })),
  );
  expect(lossOf(sent).loss?.lost ?? 0).toBe(0);
});

test.each([
  ["in turn", 3, [4, 5]],
  ["out of turn", 77, [3, 4]],
])("a rejected packet numbered %s is not also loss", (_, sequence, after) => {
  const rejected = { bytes: packet({ opcode: STATE, sequence }, Buffer.alloc(5)), atMs: 0 };
  expect(lossOf([...numbered([1, 2]), rejected, ...numbered(after)]).loss?.lost).toBe(0);
});
