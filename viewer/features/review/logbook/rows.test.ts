import { expect, test } from "vitest";
import { csvOf, rowsOf } from "./rows.ts";

const row = (id, name, dropouts) => ({ id, name, dropouts, faultCodes: [], outliers: [], grounding: null });
const fleet = [row(9, "Alpha", null), row(2, null, 0), row(5, "=1+1", 3)];
const idsOf = (search, order) => rowsOf(fleet, search, order).map(({ id }) => id);

test("aircraft are found by id or name, and unknown figures sort last", () => {
  expect([idsOf("", "outliers"), idsOf("", "id"), idsOf("", "dropouts")].join(" ")).toBe("9,2,5 2,5,9 5,2,9");
  expect([idsOf("2-5", "id"), idsOf(" alp", "id")]).toEqual([[2, 5], [9]]);
});

test("in the CSV a name stays text, and what is unknown is empty", () => {
  expect(csvOf(fleet)).toMatch(/\r\n9,Alpha,+\r\n2,+0,+\r\n5,'=1\+1,+3,+\r\n$/);
});
