import { expect, test } from "vitest";
import { formatTarget, parseTarget } from "./udp-target.ts";

test.each([
  ["127.0.0.1:14555", "127.0.0.1", 14555],
  ["stage.local:1", "stage.local", 1],
  ["[::1]:65535", "::1", 65535],
])("%s is read, and written back the same", (text, host, port) => {
  expect(parseTarget(text)).toEqual({ host, port });
  expect(formatTarget({ host, port })).toBe(text);
});

test.each([
  "",
  "stage",
  "14555",
  ":14555",
  "stage:0",
  "stage:65536",
  "stage:1x",
  "::1:14555",
  "[x]:1",
  "udp://stage:1",
])("%j is refused with the form to use", (text) => {
  expect(() => parseTarget(text)).toThrow(/Give --to as HOST:PORT/);
});
