import { describe, expect, test } from "vitest";
import { LdlinkWriter } from "#formats/ldlink/writer.ts";
import { range } from "#kit/ldlink-packets.ts";
import { AddressSet } from "#runtime/network/address-set.ts";
import { isOwn, isUnicast } from "../network/addresses.ts";
import { markOn, OwnMark } from "../network/relay-marks.ts";
import { ChangeTracker } from "./change-tracker.ts";

describe("changes", () => {
  // State's clock is not ours, and its stamps wrap in the middle of the test.
  const SKEW_MS = 2 ** 32 - 10_050;
  function rig() {
    const changes = new ChangeTracker(10_000);
    const relayedAtMs = new Float64Array(65_536);
    const at = (nowMs, placedAtMs, heardAtMs = placedAtMs, color = 0) => {
      const stamps = (timeMs) => Uint32Array.of(timeMs + SKEW_MS);
      const drone = { ids: Uint16Array.of(7), positionsCm: Int32Array.of(1, 2, 3), colors: Int32Array.of(color) };
      const times = { placedAtMs: stamps(placedAtMs), heardAtMs: stamps(heardAtMs), sentAtMs: nowMs + SKEW_MS };
      changes.gather({ ...drone, ...times, receivedAtMs: nowMs }, relayedAtMs);
      return "position".repeat(changes.placed.count) + "colour".repeat(changes.heard.count);
    };
    return { at, relayedAtMs };
  }

  test("a position goes once, and a drone heard without one sends only its colour", () => {
    const { at } = rig();
    expect([at(10_060, 10_040), at(10_070, 10_040), at(10_090, 10_040, 10_080)]).toEqual(["position", "", "colour"]);
    expect(at(10_091, 10_040, 10_080, 255)).toBe("colour");
  });

  test("what was sampled before output began, or has gone stale on the way, is not sent", () => {
    const { at } = rig();
    expect([at(10_010, 9990), at(20_000, 15_000), at(20_010, 20_005)]).toEqual(["", "", "position"]);
  });

  test("what came from a stage's output is held back however late state publishes it", () => {
    const { at, relayedAtMs } = rig();
    relayedAtMs[7] = 10_100;
    expect([at(11_900, 10_100), at(11_950, 10_100), at(12_000, 11_990)]).toEqual(["", "", "position"]);
  });
});

describe("marks", () => {
  test("a mark is ours only just after we have used it", () => {
    const own = new OwnMark(() => 0);
    expect(own.isEcho(0x90, 0)).toBe(false);
    const mark = own.use(0);
    expect([own.isEcho(mark, 100), own.isEcho(mark, 5000)]).toEqual([true, false]);
  });

  test("another stage that drew our mark is let in again, while an echo stays out", () => {
    const own = new OwnMark(() => 0);
    const theirs = own.use(0);
    const isAllowedByAddress = range(100).map((i) => [
      own.isEcho(own.use(i * 100), i * 100),
      own.isEcho(theirs, i * 100),
    ]);
    expect(isAllowedByAddress.every(([isEcho]) => isEcho)).toBe(true);
    expect(isAllowedByAddress.slice(50).some(([, isMistaken]) => isMistaken)).toBe(false);
  });

  test("every packet of a frame bears the mark, and no length of colours could be channel entries", () => {
    const columns = (count) => ({
      ...{ count, ids: Uint16Array.from(range(count)) },
      ...{ positionsM: new Float32Array(count * 3), colors: new Uint8Array(count * 4) },
    });
    for (const count of [1, 5, 230, 231, 236, 65_536]) {
      const datagrams = new LdlinkWriter().frame(columns(17), { leds: columns(count), mark: 0x81 });
      expect(new Set(datagrams.map(markOn))).toEqual(new Set([0x81]));
      const lengths = datagrams.filter((bytes) => bytes[5] === 0x10).map((bytes) => bytes.length - 12);
      expect(lengths.reduce((sum, length) => sum + length)).toBe(count * 6);
      expect(lengths.filter((length) => length % 5 === 0)).toEqual([]);
    }
  });
});

describe("addresses", () => {
  const own = [
    { address: "10.1.2.3", netmask: "255.255.252.0", cidr: "10.1.2.3/22" },
    { address: "10.9.9.9", netmask: "255.255.255.255", cidr: "10.9.9.9/32" },
  ];

  test("broadcast, multicast and the wildcard name no one machine, in any spelling", () => {
    const many = ["255.255.255.255", "10.1.3.255", "::ffff:10.1.3.255", "239.1.1.1", "ff02::1%eth0", "0.0.0.0", "::"];
    expect(many.filter((address) => isUnicast(address, own))).toEqual([]);
    expect(["10.1.2.255", "10.9.9.9", "fd00::9"].filter((address) => !isUnicast(address, own))).toEqual([]);
  });

  test("all of loopback and every interface is our own", () => {
    const ours = ["127.3.2.1", "0:0::1", "::ffff:7f00:1", "10.1.2.3"];
    expect([...ours, "10.1.2.4"].filter((address) => isOwn(address, own))).toEqual(ours);
  });

  test("a range matches IPv4 senders on an IPv6 socket too", () => {
    const set = new AddressSet(["10.0.0.0/24", "fd00::/8"]);
    const inside = ["10.0.0.9", "::ffff:10.0.0.9", "fd12::1"];
    expect([...inside, "10.0.1.9", "fe80::1%eth0"].filter((address) => set.has(address))).toEqual(inside);
  });
});
