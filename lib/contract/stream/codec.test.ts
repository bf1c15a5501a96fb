import { fromBinary, toBinary } from "@bufbuild/protobuf";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { StreamFrameSchema } from "#proto";
import { FrameDecoder } from "./frame-decoder.ts";
import { FrameEncoder } from "./frame-encoder.ts";
import { packIdSet, unpackIdSet } from "./id-set.ts";
import { packPlane, unpackPlane } from "./plane.ts";

const overTheWire = (frame) => fromBinary(StreamFrameSchema, toBinary(StreamFrameSchema, frame));
const sizeOf = (frame) => toBinary(StreamFrameSchema, frame).length;
const at = (timeMs, cut = false) => ({ cut, feeds: [], sampledAtMs: timeMs, sampledAtStamp: timeMs >>> 0 });

/** As state sends them: a single stamp where all are alike. */
const stampsOf = (times) => Uint32Array.from(new Set(times).size === 1 ? [times[0]] : times);

function columnsOf(drones) {
  return {
    ids: Uint16Array.from(drones, (drone) => drone.id),
    positionsCm: Int32Array.from(drones.flatMap((drone) => drone.position)),
    colors: new Int32Array(Uint8Array.from(drones.flatMap((drone) => drone.color)).buffer),
    placedAtMs: stampsOf(drones.map((drone) => drone.placedAtMs)),
    heardAtMs: stampsOf(drones.map((drone) => drone.heardAtMs)),
  };
}

function dronesOf({ count, ids, positionsCm, colors, placedAtMs, heardAtMs }) {
  return Array.from({ length: count }, (_, i) => ({
    id: ids[i],
    position: [...positionsCm.subarray(i * 3, i * 3 + 3)],
    color: [...colors.subarray(i * 4, i * 4 + 4)],
    placedAtMs: Math.round(placedAtMs[i]),
    heardAtMs: Math.round(heardAtMs[i]),
  }));
}

const swarmAt = (count, timeMs, positionOf) =>
  Array.from({ length: count }, (_, id) => ({
    id,
    position: positionOf(id).map(Math.round),
    color: [id & 255, 0, 9, 255],
    placedAtMs: timeMs,
    heardAtMs: timeMs,
  }));

describe("planes", () => {
  test("have the documented bytes", () => {
    // Lane 0 counts 0 to 3 at two bits each. Lane 2 is zero but for drone 5, which is written apart.
    const words = Int32Array.from({ length: 32 }, (_, i) => (i % 4) + (i === 5 ? 0xc80000 : 0));
    expect([...packPlane(words, 32)]).toEqual([1, 0x02, 0x00, ...Array(8).fill(0xe4), 5 * 4 + 2, 0xc8]);
    expect(packPlane(new Int32Array(1000), 1000)).toHaveLength(0);
  });

  test("give back any numbers", () => {
    const value = fc.oneof({ arbitrary: fc.nat().map((word) => word & 0x03070100), weight: 30 }, fc.integer());
    const plane = fc.oneof(fc.array(value, { maxLength: 400, size: "max" }), fc.array(fc.integer(), { size: "large" }));
    fc.assert(
      fc.property(plane, (values) => {
        const out = new Int32Array(values.length).fill(77);
        unpackPlane(packPlane(Int32Array.from(values), values.length), values.length, out);
        expect([...out]).toEqual(values);
      }),
    );
  });
});

test("an id set holds runs, and every other id of the largest swarm", () => {
  expect([...packIdSet(Uint16Array.of(1, 5, 6, 7))]).toEqual([1, 1, 3, 3]);
  const odd = Uint16Array.from({ length: 32_768 }, (_, i) => i * 2 + 1);
  expect(unpackIdSet(packIdSet(odd), new Uint16Array(65_536))).toEqual(odd);
});

describe("frames", () => {
  test("are exact through joins, losses, partial updates and cuts, from whichever keyframe a station starts", () => {
    const edit = fc.record({
      id: fc.constantFrom(0, 1, 2, 3, 300, 65_535),
      kind: fc.constantFrom("place", "place", "color", "shift", "remove"),
      position: fc.array(fc.integer({ min: -1e7, max: 1e7 }), { minLength: 3, maxLength: 3 }),
      color: fc.array(fc.nat(255), { minLength: 4, maxLength: 4 }),
    });
    const steps = fc.array(fc.record({ edits: fc.array(edit), cut: fc.boolean(), rejoins: fc.boolean() }));
    fc.assert(
      fc.property(steps, (frames) => {
        const [encoder, steady, late] = [new FrameEncoder(), new FrameDecoder(), new FrameDecoder()];
        for (const decoder of [steady, late]) decoder.decode(encoder.keyframe(), 0);
        const swarm = new Map();
        // Stamps wrap in the middle of the run.
        let timeMs = 2 ** 32 - 100;
        for (const { edits, cut, rejoins } of frames) {
          timeMs += 33;
          for (const { id, kind, position, color } of edits) {
            const drone = swarm.get(id);
            if (kind === "remove") swarm.delete(id);
            else if (kind === "place")
              swarm.set(id, { id, position, color, placedAtMs: timeMs - 5, heardAtMs: timeMs });
            else if (drone && kind === "color") swarm.set(id, { ...drone, color, heardAtMs: timeMs });
            else if (drone) swarm.set(id, { ...drone, position });
          }
          const drones = [...swarm.values()].sort((a, b) => a.id - b.id);
          const frame = overTheWire(encoder.encode(columnsOf(drones), at(timeMs, cut)));
          steady.decode(frame, timeMs);
          late.decode(rejoins ? overTheWire(encoder.keyframe()) : frame, timeMs);
          expect(dronesOf(steady.frame)).toEqual(drones);
          expect(dronesOf(late.frame)).toEqual(drones);
        }
      }),
      { numRuns: 60 },
    );
  });

  test("cost under a byte a drone in smooth flight, and next to nothing at rest", () => {
    const encoder = new FrameEncoder();
    const circling = (frame) => (id) => [5000 * Math.cos(id + frame / 190), 5000 * Math.sin(id + frame / 190), id];
    const sizes = [0, 1, 2, 3, 3, 3].map((pose, frame) =>
      sizeOf(encoder.encode(columnsOf(swarmAt(5000, frame * 33, circling(pose))), at(frame * 33))),
    );
    expect(sizes[3] / 5000).toBeLessThan(1);
    expect(sizes[5]).toBeLessThan(50);
  });

  test("say which drones came and went", () => {
    const [encoder, decoder] = [new FrameEncoder(), new FrameDecoder()];
    const five = swarmAt(5, 1, (id) => [id, 0, 0]);
    encoder.encode(columnsOf(five.slice(0, 3)), at(1));
    expect(decoder.decode(encoder.keyframe(), 1)).toEqual({ added: [0, 1, 2], removed: [] });
    expect(decoder.decode(encoder.encode(columnsOf(five.slice(2)), at(2)), 2)).toEqual({
      added: [3, 4],
      removed: [0, 1],
    });
  });

  test("are refused after a gap or damage, until a keyframe comes", () => {
    const [encoder, decoder] = [new FrameEncoder(), new FrameDecoder()];
    const next = (x) => encoder.encode(columnsOf(swarmAt(200, x, (id) => [x * id, 0, 0])), at(x));
    next(1);
    decoder.decode(encoder.keyframe(), 0);
    next(2);
    expect(() => decoder.decode(next(3), 0)).toThrow(/missing/);
    expect(decoder.decode(next(4), 0)).toBeUndefined();
    expect(decoder.frame.positionsCm[3]).toBe(1);

    decoder.decode(encoder.keyframe(), 0);
    const damaged = next(50);
    damaged.errors.positions[0] = damaged.errors.positions[0].subarray(0, 9);
    expect(() => decoder.decode(damaged, 0)).toThrow(/cut short/);
    expect(decoder.frame.positionsCm[3]).toBe(4);
  });
});
