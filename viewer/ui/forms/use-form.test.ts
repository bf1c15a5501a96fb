import { expect, test } from "vitest";
import { asPlace } from "./place.ts";
import { asNumber, Invalid, optional } from "./use-form.ts";

test("an empty number is not 0: it is invalid, or unset where it is optional", () => {
  const parse = asNumber("Give a number.", (value) => value < 10);
  expect(["−2.5", "", "10"].map(parse)).toEqual([-2.5, new Invalid("Give a number."), new Invalid("Give a number.")]);
  expect([" ", "3"].map(optional(parse))).toEqual([undefined, 3]);
});

test("a place is two coordinates, not a name", () => {
  expect(asPlace("1, 2")).toEqual({ latitude: 1, longitude: 2 });
  expect(asPlace("Budapest")).toBeInstanceOf(Invalid);
});
