import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { DMX_LIMITS } from "#contract/limits/dmx-limits.ts";
import { readArtNet } from "#formats/art-net/art-dmx.ts";
import { readSacn } from "#formats/sacn/sacn.ts";
import { artDmx, type SacnFields, sacn } from "#kit/dmx.ts";
import { type MergeRules, UniverseTable } from "./universe-table.ts";

const RULES: MergeRules = { dmxArtnetOffset: 1, dmxArtnetMerge: "htp", dmxSacnPreview: false };

function openTable(rules: Partial<MergeRules> = {}) {
  const table = new UniverseTable({ ...RULES, ...rules });
  let nowMs = 0;
  return {
    table,
    art(levels: number[], { address = "a", sequence = 0, universe = 0 } = {}) {
      const packet = readArtNet(artDmx(universe, levels, sequence));
      if (packet.kind !== "dmx") throw new Error(packet.kind);
      return table.takeArtDmx(packet, { address, port: 6454 }, ++nowMs);
    },
    acn(levels: number[], fields: SacnFields = {}, universe = 1) {
      const packet = readSacn(sacn(universe, levels, fields));
      if (packet.kind !== "data") throw new Error(packet.kind);
      return table.takeSacn(packet, "a", ++nowMs);
    },
    sync: (address = "a") => table.takeArtSync(address, ++nowMs),
    wait(ms: number) {
      nowMs += ms;
      table.age(nowMs);
    },
    levels(universe = 1) {
      const slots = table.output().levels.get(universe);
      return slots && [...slots.subarray(0, 3)];
    },
    states: () => table.report(nowMs)[0]?.sources.map(({ state }) => state),
  };
}

describe("Art-Net", () => {
  test("its universe is moved by the offset, and the slots that a short frame lacks are 0", () => {
    const { table, art, levels } = openTable();
    art([1, 2, 3], { universe: 0x423 });
    art([9], { universe: 0x423 });
    expect(levels(1060)).toEqual([9, 0, 0]);
    table.configure({ ...RULES, dmxArtnetOffset: 0 });
    expect([levels(1060), art([5]), art([5], { universe: 1 }), levels(1)]).toEqual([
      undefined,
      "badUniverse",
      undefined,
      [5, 0, 0],
    ]);
  });

  test("a late packet is dropped, also across the wrap; an unnumbered one or a restarted desk's is not", () => {
    const { art, levels, wait } = openTable();
    const late = [254, 1, 255, 0, 1].map((sequence) => art([sequence], { sequence }));
    expect(late).toEqual([undefined, undefined, "outOfOrder", undefined, undefined]);
    art([20], { sequence: 20 });
    wait(3000);
    art([7], { sequence: 2 });
    expect(levels()).toEqual([7, 0, 0]);
  });

  test.each([
    ["htp", [10, 200, 0]],
    ["ltp", [5, 200, 0]],
  ] as const)(
    "two senders merge by %s, and a third waits until one has been silent for 10 s",
    (dmxArtnetMerge, merged) => {
      const { art, levels, states, wait } = openTable({ dmxArtnetMerge });
      art([10, 0]);
      art([5, 200], { address: "b" });
      art([0, 0, 99], { address: "c" });
      expect([levels(), states()]).toEqual([merged, ["merged", "merged", "ignored"]]);
      wait(9000);
      art([0, 0], { address: "b" });
      wait(1000);
      art([0, 0, 99], { address: "c" });
      expect([levels(), states()]).toEqual([
        [0, 0, 99],
        ["silent", "merged", "merged"],
      ]);
    },
  );

  test("after an ArtSync, levels wait for that sender's next, for at most 4 s", () => {
    const { art, sync, levels, wait } = openTable();
    art([1]);
    sync();
    art([2]);
    sync("b");
    expect(levels()).toEqual([1, 0, 0]);
    sync();
    art([3]);
    expect(levels()).toEqual([2, 0, 0]);
    wait(4000);
    expect(levels()).toEqual([3, 0, 0]);
    art([4]);
    expect(levels()).toEqual([4, 0, 0]);
  });

  test("the last frame holds for 10 s; then the universe is unknown, and the rig's stays marked as silent", () => {
    const { table, art, levels, wait } = openTable();
    table.wanted = new Set([1]);
    art([1]);
    art([1], { universe: 1 });
    wait(9900);
    expect([levels(), table.silentUniverses()]).toEqual([[1, 0, 0], []]);
    wait(100);
    expect([levels(), table.silentUniverses()]).toEqual([undefined, [1, 2]]);
    wait(3_600_000);
    expect(table.silentUniverses()).toEqual([1]);
    art([2]);
    expect([levels(), table.silentUniverses()]).toEqual([[2, 0, 0], []]);
  });
});

describe("sACN", () => {
  test("the highest priority takes the whole universe, and equals merge, Art-Net counting as 100", () => {
    const { art, acn, levels, states, wait } = openTable();
    acn([10, 0, 0]);
    art([0, 20]);
    acn([255, 255, 255], { name: "Backup", priority: 0 });
    expect([levels(), states()]).toEqual([
      [10, 20, 0],
      ["merged", "merged", "outranked"],
    ]);
    acn([1], { name: "Main", priority: 101 });
    expect([levels(), states()?.at(-1)]).toEqual([[1, 0, 0], "winning"]);
    wait(2500);
    expect(levels()).toEqual([0, 20, 0]);
  });

  test("slot priorities are never levels, decide each slot, and lapse", () => {
    const { acn, levels, wait } = openTable();
    acn([200, 0, 50], { name: "Spot", startCode: 0xdd });
    acn([9, 9, 9], { startCode: 0x17 });
    expect(levels()).toBeUndefined();
    acn([1, 255, 255], { name: "Spot" });
    expect(levels()).toEqual([1, 0, 255]);
    acn([30, 30, 30]);
    expect(levels()).toEqual([1, 30, 30]);
    wait(2000);
    acn([1, 255, 255], { name: "Spot" });
    wait(600);
    expect(levels()).toEqual([1, 255, 255]);
  });

  test("a packet is dropped if it is 0 to 19 behind", () => {
    const { acn } = openTable();
    const late = [255, 0, 0, 237, 236].map((sequence) => acn([1], { sequence }) === "outOfOrder");
    expect(late).toEqual([false, false, true, true, false]);
  });

  test("a terminated source goes at once, without its levels, and is not called silent", () => {
    const { table, acn, levels, wait } = openTable();
    acn([1]);
    expect(levels()).toEqual([1, 0, 0]);
    for (let times = 0; times < 3; times++) acn([255], { options: 0x40 });
    expect(levels()).toBeUndefined();
    wait(3000);
    expect(table.report(3000)).toEqual([]);
  });

  test("preview data is listed, but used only if asked for", () => {
    const { table, acn, levels, states } = openTable();
    acn([1], { options: 0x80 });
    expect([levels(), states()]).toEqual([undefined, ["preview"]]);
    table.configure({ ...RULES, dmxSacnPreview: true });
    acn([1], { options: 0x80 });
    expect(levels()).toEqual([1, 0, 0]);
  });
});

test("universes and sources are limited, and a flood leaves room for the rig", () => {
  const { table, acn, levels } = openTable();
  table.wanted = new Set([1]);
  for (let universe = 2; universe < 1000; universe++) acn([1], {}, universe);
  for (let desk = 0; desk < 100; desk++) acn([7], { name: `${desk}` });
  expect(table.output().levels.size).toBeLessThanOrEqual(DMX_LIMITS.otherUniverses + 2);
  expect([levels(), table.report(0)[0].sources.length]).toEqual([[7, 0, 0], DMX_LIMITS.sourcesPerUniverse]);
  expect(acn([1], {}, 2000)).toBe("tooMany");
});

test("a packet that is cut off is malformed, and no damage makes a reader throw or give too many slots", () => {
  const full = new Uint8Array(512);
  for (const [read, packet] of [
    [readArtNet, artDmx(0, full)],
    [readSacn, sacn(1, full)],
  ] as const) {
    for (let length = 0; length < packet.length; length++)
      expect(read(packet.subarray(0, length)).kind).toBe("malformed");
    fc.assert(
      fc.property(fc.nat(125), fc.nat(255), (at, byte) => {
        const result = read(Uint8Array.of(...packet, ...full).with(at, byte));
        return !("slots" in result) || result.slots.length <= 512;
      }),
    );
  }
});
