import { expect, test } from "vitest";
import { freeAreaOf, WHOLE_PICTURE } from "./free-area.ts";

const rect = (left: number, top: number, right: number, bottom: number) => ({ left, top, right, bottom });
const STAGE = rect(300, 100, 1100, 600);
const BAR = rect(600, 550, 1090, 590);

test("a bar costs height, a tall legend at the side costs width, and a corner whichever is less", () => {
  expect(freeAreaOf(STAGE, [BAR])).toEqual({ across: 1, up: 0.8 });
  expect(freeAreaOf(STAGE, [BAR, rect(310, 200, 400, 500)])).toEqual({ across: 0.75, up: 0.8 });
  expect(freeAreaOf(STAGE, [rect(310, 450, 340, 590)])).toEqual({ across: 0.9, up: 1 });
  expect(freeAreaOf(STAGE, [rect(310, 575, 500, 590)])).toEqual({ across: 1, up: 0.9 });
});

test("a card in the middle is not avoided", () => {
  expect(freeAreaOf(STAGE, [rect(500, 250, 900, 400)])).toEqual(WHOLE_PICTURE);
});
