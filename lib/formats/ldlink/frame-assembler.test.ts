import { describe, expect, test } from "vitest";
import { dronePacket, LED, POSITION, packet, range, STATE, SYNC, seededRandom } from "#kit/ldlink-packets.ts";
import { LdlinkReader } from "./reader.ts";

interface Sent {
  bytes: Buffer;
  atMs: number;
}

/** Plays datagrams to a reader, timing frames out as a punctual timer would, except while ingest is stalled. */
function play(sent: Sent[], stall = { fromMs: 0, toMs: 0 }) {
  const frames: Array<{ atMs: number; delayMs: number; placed: number; colored: number; stamps: number[] }> = [];
  let nowMs = 0;
  const ignore = () => {};
  const reader = new LdlinkReader(
    {
      ...{ onShowData: ignore, onFault: ignore, onPoll: ignore, onCommand: ignore },
      onFrame({ arrivedAtMs, positionIds, positionsM, colorIds, colors }) {
        // Of a repeated drone, the last entry counts.
        const placed = new Map(Array.from(positionIds, (id, i) => [id, positionsM[i * 3]]));
        const colored = new Map(Array.from(colorIds, (id, i) => [id, colors[i * 4]]));
        const stamps = [...placed.values(), ...colored.values()];
        const sizes = { placed: placed.size, colored: colored.size };
        frames.push({ atMs: nowMs, delayMs: nowMs - arrivedAtMs, ...sizes, stamps: [...new Set(stamps)] });
      },
    },
    { universeZero: "global" },
  );
  const timeOut = (beforeMs: number) => {
    if (reader.frames.deadlineMs >= beforeMs) return;
    nowMs = reader.frames.deadlineMs;
    reader.frames.expire(nowMs);
  };
  for (const { bytes, atMs } of sent) {
    timeOut(atMs);
    nowMs = atMs >= stall.fromMs && atMs < stall.toMs ? stall.toMs : atMs;
    reader.read(bytes, nowMs);
  }
  timeOut(Number.POSITIVE_INFINITY);
  return frames;
}

const FLEET = 95;
const chunks = (ids: number[]) => range(Math.ceil(ids.length / 10)).map((i) => ids.slice(i * 10, i * 10 + 10));
const shuffled = (ids: number[], random: () => number) =>
  ids
    .map((id) => [random(), id])
    .sort(([a], [b]) => a - b)
    .map(([, id]) => id);

interface Style {
  hz?: number;
  /** The share of the period over which a frame's packets are spread. */
  spread?: number;
  jitterMs?: number;
  opcodes?: number[];
  sync?: boolean;
  ids?: (frame: number) => number[];
}

/** Each drone carries its frame's number. */
function show(frames: number, style: Style = {}): Sent[] {
  const { hz = 30, spread = 0.02, jitterMs = 0, opcodes = [STATE], sync = false, ids = () => range(FLEET) } = style;
  const random = seededRandom(3);
  let sequence = 0;
  return range(frames).flatMap((frame) => {
    const packets = opcodes.flatMap((opcode) =>
      chunks(ids(frame)).map((chunk) => dronePacket({ opcode, sequence: sequence++ }, chunk, frame)),
    );
    const timeOf = (i: number) => ((frame + (spread * i) / packets.length) * 1000) / hz + random() * jitterMs;
    const sent = packets.map((bytes, i) => ({ bytes, atMs: timeOf(i) }));
    return sync ? [...sent, { bytes: packet({ opcode: SYNC }), atMs: sent[sent.length - 1].atMs }] : sent;
  });
}

/** The frames from `first` on must be exactly those sent, each ended as its last packet arrived. */
function expectWholeAndPrompt(frames: ReturnType<typeof play>, first: number, end: number, fleet = FLEET) {
  const later = frames.filter(({ stamps }) => stamps.some((stamp) => stamp >= first));
  const whole = range(end - first, first).map((n) => ({ stamps: [n], placed: fleet, colored: fleet, delayMs: 0 }));
  expect(later).toMatchObject(whole);
}

describe("with Sync", () => {
  test.each([30, 10, 2])("every frame is whole, however a sender paces it at %i Hz", (hz) => {
    const sent = show(20, { hz, spread: 1, sync: true, opcodes: [POSITION, LED] });
    expectWholeAndPrompt(play(sent), 0, 20);
  });

  test.each([
    [0.9, 60, 95],
    [0.9, 60, 30],
    [0.2, 60, 400],
    [0.5, 200, 95],
  ])("at %f Hz with packets %i ms apart, %i drones are whole after the first Sync", (hz, pauseMs, fleet) => {
    const spread = (Math.ceil(fleet / 10) * pauseMs * hz) / 1000;
    expectWholeAndPrompt(play(show(8, { hz, spread, sync: true, ids: () => range(fleet) })), 1, 8, fleet);
  });

  test("one lost Sync tears no frame of a slow sender", () => {
    const sent = show(8, { hz: 0.9, spread: 0.54, sync: true });
    const frames = play(sent.filter((_, i) => i !== 4 * 11 - 1));
    expect(frames.slice(-7)).toMatchObject(range(7, 1).map((n) => ({ stamps: [n], placed: FLEET })));
  });

  test("a slow sender that gives up Sync is soon prompt again", () => {
    const sent = show(14, { hz: 0.9, sync: true }).filter(({ bytes, atMs }) => bytes[5] !== SYNC || atMs < 3000);
    expectWholeAndPrompt(play(sent), 9, 14);
  });

  test("a frame whose Sync never comes ends after 100 ms", () => {
    expect(play(show(2, { sync: true }).slice(0, -1))[1]).toMatchObject({
      placed: FLEET,
      delayMs: expect.closeTo(100),
    });
  });

  test("a sender that gives up Sync keeps giving whole frames, and soon prompt ones", () => {
    const frames = play(show(70, { sync: true }).filter(({ bytes, atMs }) => bytes[5] !== SYNC || atMs < 100));
    expect(frames.filter(({ placed, stamps }) => placed !== FLEET || stamps.length > 1)).toEqual([]);
    expect(Math.max(...frames.slice(1).map(({ atMs }, i) => atMs - frames[i].atMs))).toBeLessThan(140);
    expectWholeAndPrompt(frames, 45, 70);
  });

  test("a stall in mid-frame tears nothing", () => {
    expectWholeAndPrompt(play(show(60, { spread: 1, sync: true }), { fromMs: 315, toMs: 1500 }), 0, 60);
  });
});

describe("without Sync", () => {
  const mixed = shuffled(range(FLEET), seededRandom(1));
  const styles: Record<string, Style> = {
    bursts: {},
    "a pace that leaves a pause": { spread: 0.7, jitterMs: 1 },
    "an even pace": { spread: 1 },
    "an even pace with jitter": { spread: 1, jitterMs: 1 },
    "an even pace and shuffled ids": { spread: 1, ids: () => mixed },
    "bursts of descending ids": { ids: () => range(FLEET).reverse() },
    "positions, then colours": { opcodes: [POSITION, LED] },
    "colours, then positions": { opcodes: [LED, POSITION], spread: 0.5 },
    "positions, then colours, at an even pace": { opcodes: [POSITION, LED], spread: 1 },
    "10 Hz bursts": { hz: 10 },
    "an even pace at 10 Hz": { hz: 10, spread: 1 },
  };

  test.each(Object.entries(styles))("%s: whole and prompt within a second, wherever it is joined", (_, style) => {
    const hz = style.hz ?? 30;
    const sent = show(hz * 2, style);
    for (const missed of range(sent.length / (hz * 2))) expectWholeAndPrompt(play(sent.slice(missed)), hz, hz * 2);
  });

  test.each(Object.entries(styles))("%s: a stall neither tears a frame nor unlearns the cycle", (_, style) => {
    const hz = style.hz ?? 30;
    expectWholeAndPrompt(play(show(hz * 3, style), { fromMs: 1210, toMs: 1790 }), hz, hz * 3);
  });

  test.each([2, 3, 5, 10])("positions after the colours of one frame in %i leave all whole and prompt", (every) => {
    for (const fleet of [5, FLEET]) {
      const sent = show(120, { opcodes: [LED, POSITION], spread: 0.1, ids: () => range(fleet) });
      const hasPositions = (frame: number) => frame % every === 0;
      const frames = play(
        sent.filter(({ bytes }, i) => bytes[5] === LED || hasPositions(Math.floor((i * 120) / sent.length))),
      ).slice(-85);
      expect(frames).toMatchObject(
        range(85, 35).map((n) => ({ stamps: [n], colored: fleet, placed: hasPositions(n) ? fleet : 0 })),
      );
      expect(Math.max(...frames.map(({ delayMs }) => delayMs))).toBeLessThan(6);
    }
  });

  test.each([2, 3, 4, 5, 6, 10])("positions before the colours of one frame in %i delay nothing", (every) => {
    const sent = show(120, { opcodes: [POSITION, LED] });
    const frames = play(sent.filter(({ bytes }, i) => bytes[5] === LED || Math.floor(i / 20) % every === 0));
    expect(Math.max(...frames.slice(-60).map(({ delayMs }) => delayMs))).toBeLessThan(6);
  });

  test("a lone packet ends after 50 ms", () => {
    expect(play(show(1, { ids: () => [7] }))).toMatchObject([{ placed: 1, delayMs: 50 }]);
  });

  test("a drone that comes a second time ends the frame before it", () => {
    expect(play(show(2))).toMatchObject([0, 1].map((n) => ({ stamps: [n], placed: FLEET })));
  });

  test.each([
    [30, 1],
    [1, 1],
    [1, FLEET],
  ])("at %i Hz, frames of %i drones are whole from the first and soon prompt", (hz, fleet) => {
    const frames = play(show(10, { hz, ids: () => range(fleet) }));
    expect(frames.map(({ placed }) => placed)).toEqual(Array(10).fill(fleet));
    expectWholeAndPrompt(frames, 4, 10, fleet);
  });

  test("a slow sender may pause for over 50 ms inside a frame", () => {
    expectWholeAndPrompt(play(show(12, { hz: 5, spread: 0.7, ids: () => range(20) })), 4, 12, 20);
  });

  test.each([
    [100, 130],
    [95, 130],
    [95, 97],
    [95, 40],
  ])("a fleet that changes from %i to %i drones is followed within a few frames", (before, after) => {
    for (const spread of [0.02, 1]) {
      const frames = play(show(60, { spread, ids: (frame) => range(frame < 30 ? before : after) }));
      expectWholeAndPrompt(frames, 38, 60, after);
    }
  });

  test("a fleet that grows in every frame still gives whole frames", () => {
    const frames = play(show(60, { ids: (frame) => range(FLEET + frame) }).slice(4));
    expect(frames.slice(-40)).toMatchObject(range(40, 20).map((n) => ({ stamps: [n], placed: FLEET + n })));
  });

  test("ids shuffled anew in every frame give whole frames", () => {
    const random = seededRandom(2);
    const frames = play(show(200, { ids: () => shuffled(range(FLEET), random) }).slice(4));
    expect(frames.slice(-170)).toMatchObject(range(170, 30).map((n) => ({ stamps: [n], placed: FLEET })));
  });

  test("lost packets never mix or split frames", () => {
    const random = seededRandom(4);
    const frames = play(show(200).filter(() => random() > 0.05));
    expect(frames.slice(-170).map(({ stamps }) => stamps)).toEqual(range(170, 30).map((n) => [n]));
  });

  test("duplicated datagrams cut no frame", () => {
    expectWholeAndPrompt(play(show(40).flatMap((sent) => [sent, sent])), 10, 40);
  });
});
