import { expect, test } from "vitest";
import { bestMatches } from "./search.ts";

const ITEMS = [
  { label: "Pre-flight", detail: "Roll call, slots and the network" },
  { label: "Display name" },
  { label: "Play or pause" },
  { label: "Load and play “Fête 2”" },
  { label: "Play" },
  { label: "演出控制", detail: "时间码、OSC" },
];
const find = (query: string) => bestMatches(ITEMS, query).map(({ label }) => label);

test("a whole name comes before its beginning, a word of it, and a part of a word", () => {
  expect(find("play")).toEqual(["Play", "Play or pause", "Load and play “Fête 2”", "Display name"]);
});

test.each([
  ["  PAUSE   play ", "Play or pause"],
  ["fete ２", "Load and play “Fête 2”"],
  ["preflight", "Pre-flight"],
  ["roll call", "Pre-flight"],
  ["时间码", "演出控制"],
])("%j finds only %j", (query, label) => {
  expect(find(query)).toEqual([label]);
});

test("no query lists everything in order, and a query is never a pattern", () => {
  expect(find("")).toEqual(ITEMS.map(({ label }) => label));
  expect(find(".*")).toEqual([]);
});
