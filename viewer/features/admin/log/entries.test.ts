import { expect, test } from "vitest";
import { generalMessages } from "#contract/messages/general.ts";
import { NOTHING_READ, PAGE_SIZE, plainDetail, withNewest, withOlder } from "./entries.ts";

const pageFrom = (newest: number) =>
  Array.from({ length: Math.min(PAGE_SIZE, newest) }, (_, at) => ({
    ...{ number: newest - at, time: "", actor: "", action: "", detail: "", status: 200, via: "", address: "" },
    ...{ sentence: "", code: "", params: {} },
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
  ["changeShow", '{"show":"Finale","cues":[{"timeS":1}]}', "Ana holds it.", "Cue: (Time 1 s) · Ana holds it."],
  ["changeShow", '{"name":"cut sh…', "", '{"name":"cut sh…'],
  ["handOverHold", '{"to":"a1"}', "Ana holds it.", "Ana holds it."],
  ["changeScenery", '{"models":[{"assetId":"a…', "Too many.", "Too many."],
  ["createToken", '{"role":"operator"}', "", "Role: Operator"],
  ["changeSettings", "", "It is locked.", "It is locked."],
  ["play", "", "", ""],
])("the detail of %s, %j and %j, reads %j", (code, request, text, plain) => {
  const note = text ? generalMessages.text({ text }) : undefined;
  expect(plainDetail({ code, detail: `${request} ${text}`.trim(), note, params: { show: "Finale" } })).toBe(plain);
});
