import { expect, test } from "vitest";
import { ART_POLL, ART_SYNC } from "#kit/dmx.ts";
import { readArtNet, writePollReplies } from "./art-dmx.ts";

test("ArtDmx has its universe low byte first, and its length high byte first", () => {
  const packet = Buffer.from("4172742d4e657400 0050 000e 07 01 23 04 0002 aabb".replaceAll(" ", ""), "hex");
  expect(readArtNet(packet)).toEqual({ kind: "dmx", universe: 1059, sequence: 7, slots: Buffer.of(0xaa, 0xbb) });
});

test("ArtSync and ArtPoll are told apart, and a poll may be longer than it once was", () => {
  const packets = [ART_SYNC, ART_POLL, Buffer.concat([ART_POLL, Buffer.alloc(8)])];
  expect(packets.map((packet) => readArtNet(packet).kind)).toEqual(["sync", "poll", "poll"]);
});

test("each reply to a poll lists up to four universes of one net and sub-net, and is no fault to a node that hears it", () => {
  const replies = writePollReplies({
    address: "2.0.0.9",
    name: "舞台".repeat(40),
    universes: [0, 1, 2, 3, 15, 16, 0x423],
  });
  const listed = replies.map((reply) =>
    [...reply.subarray(190, 190 + reply[173])].map((low) => (reply[18] << 8) | (reply[19] << 4) | low),
  );
  expect(listed).toEqual([[0, 1, 2, 3], [15], [16], [0x423]]);
  expect(replies.map((reply) => reply[211])).toEqual([1, 2, 3, 4]);
  const [first] = replies;
  expect([first.length, ...first.subarray(10, 14), first[43], first[107]]).toEqual([239, 2, 0, 0, 9, 0, 0]);
  expect(readArtNet(first).kind).toBe("other");
});
