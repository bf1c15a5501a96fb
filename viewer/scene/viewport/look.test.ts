import { expect, test } from "vitest";
import { PLAIN_LOOK, shareKept, smearLastsMs, visibleLook } from "./look.ts";

test("a smear fades alike at 30 and 144 frames a second, and is gone when drawing stops", () => {
  const leftAfterASixthOfASecond = (rateHz: number) => shareKept(0.8, 1000 / rateHz) ** (rateHz / 6);
  expect(leftAfterASixthOfASecond(30)).toBeGreaterThan(0.01);
  expect(leftAfterASixthOfASecond(30)).toBeCloseTo(leftAfterASixthOfASecond(144), 9);
  expect(shareKept(0.8, smearLastsMs(0.8))).toBeLessThan(1 / 255);
  expect(shareKept(0, 0)).toBe(0);
});

test("a look that has all but eased back to plain is plain", () => {
  expect(visibleLook({ ...PLAIN_LOOK, vignette: 1e-3, saturation: 0.999, fog: 1e-9, motionBlur: NaN })).toEqual(
    PLAIN_LOOK,
  );
  expect(visibleLook({ ...PLAIN_LOOK, fog: 0.1 }).fog).toBe(0.1);
});
