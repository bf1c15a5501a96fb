import { expect, test } from "vitest";
import { detailsOf } from "#kit/import.ts";
import { readSlotCsv } from "./slot-csv.ts";

const read = (file) => readSlotCsv(Buffer.from(file), Uint16Array.of(1, 2, 3));

test.each([
  "slot,aircraftId\n1,12\n2,11",
  '\ufeffFleet list\r\n\r\nNote;Aircraft ID;Slot #\r\n"a;b";12;1\r\n;;\r\n;11,0;002\r\n',
  Buffer.from("\ufeff槽位\t飞机编号\n１\t12\n2\t11\n", "utf16le"),
])("a table is read as it was saved: %#", (file) => {
  expect(read(file)).toEqual({
    slots: [
      { slot: 1, aircraftId: 12 },
      { slot: 2, aircraftId: 11 },
    ],
    warnings: [],
  });
});

test("what is assumed or left out is said", () => {
  expect(detailsOf(read("1,12\n2,\n,13").warnings)).toEqual([
    expect.stringContaining("first column"),
    expect.stringContaining("no aircraft: 2."),
    expect.stringContaining("no slot: 13."),
  ]);
});

test.each([
  ["slot,aircraft\n1,5\n9,6", "Line 3: the show has no slot 9"],
  ["slot,aircraft\n1,5\n1,6", "Line 3: slot 1 is listed already (Line 2)"],
  ["slot,aircraft\n1,5\n\n2,5", "Line 4: aircraft 5 flies slot 1 already (Line 2)"],
  ["slot;aircraft\n1;1.000", 'Line 2: the aircraft is "1.000"'],
  ["1,x\n2,6", 'Line 1: the aircraft is "x"'],
  ['slot,aircraft\n1,5\n2,"6', "Line 3: a quote"],
  ["aircraft,place\n1,2", "no columns"],
  ["slot,aircraft\n# spares\n#N/A,5", 'Line 3: the slot is "#N/A"'],
  ["1,2,3", "no columns"],
  ["slot,aircraft\n", "no slot an aircraft"],
])("%j is refused", (file, message) => {
  expect(() => read(file)).toThrow(message);
});
