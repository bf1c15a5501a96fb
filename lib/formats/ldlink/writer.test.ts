import fc from "fast-check";
import { expect, test } from "vitest";
import { LdlinkWriter } from "./writer.ts";

const hex = (bytes) => Buffer.from(bytes).toString("hex");

function swarmOf(count) {
  return {
    count,
    ids: Uint16Array.from({ length: count }, (_, i) => 65_535 - i),
    positionsM: Float32Array.from({ length: count * 3 }, (_, i) => i / 4 - 100),
    colors: Uint8Array.from({ length: count * 4 }, (_, i) => i % 251),
  };
}

test("a frame is a global StateData packet and a Sync, byte for byte", () => {
  const datagrams = new LdlinkWriter().frame({
    count: 1,
    ids: Uint16Array.of(300),
    positionsM: Float32Array.of(1.5, -2, 30),
    colors: Uint8Array.of(255, 128, 0, 255),
  });
  expect(datagrams.map(hex)).toEqual(
    ["4c444c4b 01 30 0000 00 1200 00 2c01 0000c03f 000000c0 0000f041 ff8000ff", "4c444c4b 01 40 0000 01 0000 00"].map(
      (packet) => packet.replaceAll(" ", ""),
    ),
  );
});

test("any fleet is written whole, in datagrams of at most 1,400 bytes that cannot pass for channel entries", () => {
  const writer = new LdlinkWriter();
  const check = (count) => {
    const swarm = swarmOf(count);
    const payloads = writer.frame(swarm, { sync: false }).map((datagram) => {
      const packet = Buffer.from(datagram);
      expect(packet.length).toBeLessThanOrEqual(1400);
      expect(packet[5]).toBe(0x30);
      expect(packet.readUInt16LE(9)).toBe(packet.length - 12);
      expect((packet.length - 12) % 18).toBe(0);
      expect((packet.length - 12) % 17).not.toBe(0);
      return packet.subarray(12);
    });
    const entries = Array.from({ length: count }, (_, i) =>
      Buffer.concat([
        Buffer.from(swarm.ids.buffer, i * 2, 2),
        Buffer.from(swarm.positionsM.buffer, i * 12, 12),
        Buffer.from(swarm.colors.buffer, i * 4, 4),
      ]),
    );
    expect(Buffer.concat(payloads).equals(Buffer.concat(entries))).toBe(true);
  };
  fc.assert(fc.property(fc.integer({ min: 0, max: 400 }), check), {
    examples: [[17], [68], [77], [77 + 34], [65_536]],
  });
});

test("one counter numbers every packet, across frames and across 255 to 0", () => {
  const writer = new LdlinkWriter();
  const numbers = Array.from({ length: 100 }, () => writer.frame(swarmOf(100)).map((datagram) => datagram[8])).flat();
  expect(numbers).toEqual(Array.from({ length: 300 }, (_, i) => i % 256));
});
