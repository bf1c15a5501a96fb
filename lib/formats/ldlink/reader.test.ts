import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { dronePacket, hex, LED, POSITION, packet, range, STATE, SYNC } from "#kit/ldlink-packets.ts";
import type { UniverseZero } from "./layout-chooser.ts";
import { LdlinkReader } from "./reader.ts";
import { pollReply } from "./writer.ts";

/** Reads datagrams from one sender, and returns all that they left behind. */
function read(datagrams: Uint8Array[], universeZero: UniverseZero = "auto") {
  const positions: Record<number, number[]> = {};
  const colors: Record<number, number[]> = {};
  const faults: string[] = [];
  const events: unknown[] = [];
  const reader = new LdlinkReader(
    {
      onShowData() {},
      onFrame(frame) {
        for (const [i, id] of frame.positionIds.entries())
          positions[id] = [...frame.positionsM.slice(i * 3, i * 3 + 3)];
        for (const [i, id] of frame.colorIds.entries()) colors[id] = [...frame.colors.slice(i * 4, i * 4 + 4)];
      },
      onFault: (fault) => faults.push(fault),
      onPoll: () => events.push("poll"),
      onCommand: (universe, payload) => events.push([universe, ...payload]),
    },
    { universeZero },
  );
  let packets = 0;
  for (const datagram of datagrams) packets += reader.read(datagram, 0);
  reader.frames.flush();
  return { positions, colors, faults, events, packets, version: reader.version };
}

const AT = "0000c03f 000000c0 0000f041";
const AT_M = [1.5, -2, 30];
const ORANGE = [255, 128, 0, 255];
const DRONE_300 = `4c444c4b 01 30 0100 00 1100 00 2c ${AT} ff8000ff`;

describe("payloads", () => {
  test.each([
    ["channel StateData", DRONE_300, { 300: AT_M }, { 300: ORANGE }],
    ["global StateData", `4c444c4b 01 30 0000 00 1200 00 2c01 ${AT} ff8000ff`, { 300: AT_M }, { 300: ORANGE }],
    [
      "channel StateData in universe 0",
      `4c444c4b 01 30 0000 00 1100 00 2c ${AT} ff8000ff`,
      { 44: AT_M },
      { 44: ORANGE },
    ],
    ["global LedData", "4c444c4b 01 10 0000 00 0600 00 ffff ff8000ff", {}, { 65535: ORANGE }],
    ["channel LedData", "4c444c4b 01 10 ff00 00 0500 00 ff ff8000ff", {}, { 65535: ORANGE }],
    ["PositionData in any universe", `4c444c4b 01 20 3412 00 0e00 00 2c01 ${AT}`, { 300: AT_M }, {}],
    ["an empty payload", "4c444c4b 01 30 0000 00 0000 00", {}, {}],
    ["Sync with a payload", "4c444c4b 01 40 0000 00 0200 00 abcd", {}, {}],
    ["another device's PollReply", "4c444c4b 01 61 0000 00 0100 00 ab", {}, {}],
    ["a packet with padding", `${DRONE_300} 000000 4c444c4b`, { 300: AT_M }, { 300: ORANGE }],
  ])("reads %s", (_, bytes, positions, colors) => {
    expect(read([hex(bytes)])).toEqual({ positions, colors, faults: [], events: [], packets: 1, version: 1 });
  });

  test("accepts and keeps any version byte", () => {
    const result = read([hex(DRONE_300.replace(" 01 ", " 10 "))]);
    expect(result).toMatchObject({ version: 0x10, positions: { 300: AT_M } });
  });

  test("reads the packets of one datagram in turn, past a rejected one", () => {
    const bytes = `4c444c4b 01 50 0000 00 0000 00  4c444c4b 01 99 0000 00 0100 00 aa  ${DRONE_300}`;
    const result = read([hex(`${bytes} 4c444c4b 01 70 0700 00 0200 00 0102`)]);
    expect(result).toMatchObject({ packets: 4, faults: ["unknownOpcode"], events: ["poll", [7, 1, 2]] });
    expect(result.positions).toEqual({ 300: AT_M });
  });

  test("of a drone that comes twice in a frame, the last counts", () => {
    const sent = [dronePacket({ opcode: STATE }, [1, 2], 10), dronePacket({ opcode: STATE }, [3, 1, 3], 20)];
    const { positions, colors } = read([packet({ opcode: SYNC }), ...sent]);
    expect(positions).toEqual({ 1: [20, 1, 30], 2: [10, 2, 30], 3: [20, 3, 30] });
    expect([1, 2, 3].map((id) => colors[id][0])).toEqual([20, 10, 20]);
  });

  test("reads a datagram of 65,507 bytes", () => {
    const datagram = Buffer.concat([dronePacket({ opcode: STATE }, range(3638))], 65_507);
    expect(Object.keys(read([datagram]).positions)).toHaveLength(3638);
  });

  test("writes a PollReply whose name is cut between characters", () => {
    const name = `${"e8889e".repeat(5)} 00`;
    expect(Buffer.from(pollReply(65_536, "舞".repeat(6), 3))).toEqual(
      hex(`4c444c4b 01 61 0000 03 1400 00 00000100 ${name}`),
    );
  });
});

describe("bad input", () => {
  test.each([
    ["wrongMagic", DRONE_300.replace("4c444c4b", "4c444c4c")],
    ["tooShort", ""],
    ["tooShort", "4c444c4b 01 40 0000"],
    ["unknownOpcode", DRONE_300.replace(" 30 ", " 31 ")],
    ["truncated", DRONE_300.replace("1100", "2200")],
    ["missingReservedByte", DRONE_300.replace("1100 00", "1100")],
    ["missingReservedByte", "4c444c4b 01 40 0000 00 0000"],
    ["badLength", "4c444c4b 01 10 0000 00 0700 00 01020304050607"],
    ["badLength", "4c444c4b 01 10 0100 00 0600 00 2c01 ff8000ff"],
    ["badLength", `4c444c4b 01 20 0100 00 0d00 00 2c ${AT}`],
    ["badUniverse", DRONE_300.replace("0100", "0001")],
  ])("counts %s once and changes nothing: %s", (fault, bytes) => {
    expect(read([hex(bytes)])).toEqual({ positions: {}, colors: {}, faults: [fault], events: [], packets: 1 });
  });

  test("skips entries with invalid coordinates, applies the others and counts one error", () => {
    const entry = (id: string, up: string) => `${id} 0000c03f 000000c0 ${up} ff8000ff`;
    const [nan, infinite, beyond, limit] = ["0000c07f", "000080ff", "8050c347", "0050c3c7"];
    const payload = hex(entry("01", nan) + entry("02", infinite) + entry("03", beyond) + entry("04", limit));
    const { positions, colors, faults } = read([packet({ opcode: STATE, universe: 1 }, payload)]);
    expect([positions, colors, faults]).toEqual([{ 260: [1.5, -2, -100_000] }, { 260: ORANGE }, ["badCoordinate"]]);
  });

  const damaged = fc
    .tuple(
      fc.constantFrom(LED, POSITION, STATE, SYNC),
      fc.array(fc.nat(65_535), { maxLength: 40 }),
      fc.array(fc.tuple(fc.nat(), fc.nat(255)), { maxLength: 4 }),
      fc.option(fc.nat(200), { freq: 2 }),
    )
    .map(([opcode, ids, damage, length]) => {
      const bytes = dronePacket({ opcode }, ids);
      for (const [at, value] of damage) bytes[at % Math.min(bytes.length, 40)] = value;
      return bytes.subarray(0, length ?? undefined);
    });

  test("no datagram throws, yields an invalid coordinate or spoils the next packet", () => {
    fc.assert(
      fc.property(fc.array(fc.oneof(damaged, fc.uint8Array())), (datagrams) => {
        const { positions } = read([...datagrams, Buffer.concat(datagrams), packet({ opcode: SYNC }), hex(DRONE_300)]);
        expect(Object.values(positions).flatMap((at) => at.filter((m) => !(Math.abs(m) <= 100_000)))).toEqual([]);
        expect(positions[300]).toEqual(AT_M);
      }),
      { numRuns: 300 },
    );
  });

  test("no payload in one universe touches a drone of another", () => {
    const payloads = fc.nat(6).chain((n) => fc.uint8Array({ minLength: n * 17, maxLength: n * 17 + 1 }));
    fc.assert(
      fc.property(
        fc.constantFrom(LED, STATE),
        fc.integer({ min: 2, max: 600 }),
        payloads,
        (opcode, universe, bytes) => {
          const { positions, colors } = read([hex(DRONE_300), packet({ opcode, universe }, bytes)]);
          expect([positions[300], colors[300]]).toEqual([AT_M, ORANGE]);
          expect(Object.keys(colors).filter((id) => Number(id) >> 8 !== universe)).toEqual(["300"]);
        },
      ),
      { numRuns: 300 },
    );
  });
});

describe("universe 0, when both entry sizes divide the length", () => {
  const idsIn = (datagrams: Uint8Array[], setting?: UniverseZero) =>
    Object.keys(read(datagrams, setting).colors).map(Number);

  /** 30 bytes of LedData that give these five global ids or these six channels. The two share their first byte. */
  function either(globalIds: number[], channels: number[]) {
    const payload = Buffer.alloc(30);
    for (const [i, id] of globalIds.entries()) payload.writeUInt16LE(id, i * 6);
    for (const [i, channel] of channels.entries()) payload[i * 5] = channel;
    return packet({ opcode: LED }, payload);
  }
  const usedGlobal = dronePacket({ opcode: LED }, [9000]);
  const usedChannel = dronePacket({ opcode: LED, universe: 1 }, [256]);

  test.each([
    [LED, "channel", 60],
    [LED, "global", 50],
    [STATE, "channel", 72],
    [STATE, "global", 68],
  ] as const)("reads an ordinary fleet in any order: opcode %i, %s, %i drones", (opcode, layout, count) => {
    const orders = fc.shuffledSubarray(range(count), { minLength: count });
    fc.assert(
      fc.property(orders, (ids) => void expect(idsIn([dronePacket({ opcode }, ids, 5, layout)])).toEqual(range(count))),
      { examples: [[range(count)]] },
    );
  });

  test("discards a reading with repeated ids, whatever the sender used before", () => {
    expect(idsIn([usedChannel, either([5, 4, 3, 2, 1], [5, 6, 6, 7, 8, 0])])).toEqual([1, 2, 3, 4, 5, 256]);
  });

  test("discards a reading with an invalid coordinate, though its ids ascend", () => {
    const payload = Buffer.alloc(17 * 18);
    for (const i of range(17)) payload[i * 18] = 40 - i;
    for (const i of range(17, 1)) payload[i * 17] = 40 + i;
    // The top of a channel entry's first coordinate, and the low end of a global entry's.
    payload[17 + 4] = 0x7f;
    payload[17 + 5] = 0;
    const { faults, colors } = read([usedChannel, packet({ opcode: STATE }, payload)]);
    expect([faults, Object.keys(colors).length]).toEqual([[], 1 + 17]);
  });

  test("takes the reading whose ids ascend, whatever the sender used before", () => {
    expect(idsIn([usedGlobal, either([5, 4, 3, 2, 1], [5, 6, 7, 8, 9, 10])])).toEqual([5, 6, 7, 8, 9, 10, 9000]);
    expect(idsIn([usedChannel, either([1, 2, 3, 4, 5], [1, 9, 8, 7, 6, 0])])).toEqual([1, 2, 3, 4, 5, 256]);
  });

  const narrowGlobal = either([5, 4, 3, 2, 1], [5, 90, 8, 7, 6, 0]);
  const narrowChannel = either([5, 400, 3, 2, 1], [5, 9, 8, 7, 6, 0]);

  test("then takes the layout that the sender last used unambiguously", () => {
    expect(idsIn([usedGlobal, usedChannel, narrowGlobal])).toContain(90);
    expect(idsIn([usedChannel, usedGlobal, narrowChannel])).toContain(400);
  });

  test("learns nothing from PositionData, which is always global", () => {
    expect(idsIn([usedChannel, dronePacket({ opcode: POSITION }, [1]), narrowGlobal])).toContain(90);
  });

  test("then takes the ids that span least, and last of all global", () => {
    expect(idsIn([narrowGlobal])).toEqual([1, 2, 3, 4, 5]);
    expect(idsIn([narrowChannel])).toEqual([0, 5, 6, 7, 8, 9]);
    expect(idsIn([either([5, 10, 3, 2, 1], [5, 9, 8, 7, 6, 0])])).toEqual([1, 2, 3, 5, 10]);
  });

  test("obeys the universeZero setting, which leaves other universes alone", () => {
    expect(idsIn([narrowGlobal], "channel")).toContain(90);
    expect(idsIn([narrowChannel, usedChannel], "global")).toEqual([1, 2, 3, 5, 256, 400]);
    expect(read([usedGlobal], "channel").faults).toEqual(["badLength"]);
  });
});
