import { expect, test } from "vitest";
import { KnownServices } from "./known-services.ts";

const REMEMBERED = { names: ["ingest", "safety", "control"], down: [] };

test("a remembered service is missed only once the start is over, however slowly the others come", () => {
  const services = new KnownServices(REMEMBERED, [], 0);
  expect(services.review(["state"], 0)).toEqual([]);
  expect(services.review(["state", "ingest"], 4000)).toEqual([]);
  expect(services.review(["state", "ingest", "control"], 8000)).toEqual([]);
  expect(services.review(["state", "ingest", "control"], 13_000)).toEqual(["safety"]);
});

test("one that was down stays so across a restart of state, unless it is being started too", () => {
  const before = new KnownServices(undefined, [], 0);
  before.review(["state", "safety", "somebody's backend"], 0);
  expect([before.review(["state"], 250), before.toStore().down]).toEqual([["safety", "somebody's backend"], []]);
  before.review(["state"], 6000);
  expect(new KnownServices(before.toStore(), [], 0).review(["state"], 0)).toEqual(["safety"]);
  expect(new KnownServices(before.toStore(), ["safety"], 0).review(["state"], 0)).toEqual([]);
});

test("a retired service is not missed until it has run again", () => {
  const services = new KnownServices({ names: ["safety"], down: ["safety"] }, [], 0);
  services.retire("safety");
  expect([services.review([], 9000), services.toStore().names]).toEqual([[], []]);
  services.review(["safety"], 9250);
  expect(services.review([], 9500)).toEqual(["safety"]);
});
