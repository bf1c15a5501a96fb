import { expect, test } from "vitest";
import { NOTHING_READ, PAGE_SIZE, plainDetail, withNewest, withOlder } from "./entries.ts";
import { strings } from "./strings.ts";

const pageFrom = (newest: number) =>
  Array.from({ length: Math.min(PAGE_SIZE, newest) }, (_, at) => ({
    ...{ number: newest - at, time: "", actor: "", action: "", detail: "", status: 200, via: "", address: "" },
  }));
const endsOf = ({ entries, hasOlder }: typeof NOTHING_READ) => [entries[0].number, entries.at(-1)?.number, hasOlder];

test("older pages stay while new entries come, and no entry is listed twice", () => {
  const opened = withOlder(withNewest(NOTHING_READ, pageFrom(150)), 51, pageFrom(50));
  const later = withNewest(opened, pageFrom(160));
  expect([...endsOf(later), later.entries.length]).toEqual([160, 1, false, 160]);
  expect(endsOf(withNewest(later, pageFrom(230)))).toEqual([230, 31, true]);
});

test("pages that do not meet are never joined", () => {
  const jumped = withNewest(withNewest(NOTHING_READ, pageFrom(150)), pageFrom(400));
  expect(endsOf(jumped)).toEqual([400, 301, true]);
  expect(withOlder(jumped, 51, pageFrom(50))).toBe(jumped);
});

test.each([
  ['{"showId":"a1","loop":{"startS":1}} Ana holds it.', 'showId: Finale, loop: {"startS":1} · Ana holds it.'],
  ['{"name":"cut sh…', '{"name":"cut sh…'],
  ["", ""],
])("the detail %j reads %j", (detail, plain) => {
  expect(plainDetail(detail, (id) => (id === "a1" ? "Finale" : undefined))).toBe(plain);
});

test("actions get plain words, and an unknown one is left as it is", () => {
  const actions = ["DELETE /shows/a1", "DELETE /shows/a1/tracks/0", "POST /elsewhere"];
  expect(actions.map(strings().action)).toEqual(["Delete a show", "Edit a show", "POST /elsewhere"]);
});
