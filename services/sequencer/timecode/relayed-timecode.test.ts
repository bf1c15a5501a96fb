import { expect, test } from "vitest";
import { RelayedTimecode } from "./relayed-timecode.ts";

const packet = (instance, address, frame) => ({ instance, address, port: 6454, datagram: Uint8Array.of(frame) });

test("a desk's timecode is taken from one ingest until that falls silent, and another desk's is passed on", () => {
  const relayed = new RelayedTimecode();
  expect(relayed.isCopy(packet("a", "10.0.0.1", 1), 0)).toBe(false);
  expect(relayed.isCopy(packet("a", "10.0.0.1", 2), 33)).toBe(false);
  expect(relayed.isCopy(packet("b", "10.0.0.1", 0), 34)).toBe(true);
  expect(relayed.isCopy(packet("c", "127.0.0.1", 1), 35)).toBe(true);
  expect(relayed.isCopy(packet("d", "10.0.0.2", 99), 36)).toBe(false);
  expect(relayed.isCopy(packet("b", "10.0.0.1", 10), 300)).toBe(false);
});
