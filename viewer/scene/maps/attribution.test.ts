import { expect, test } from "vitest";
import { attributionOf } from "./attribution.ts";

const maps = [
  { heightEncoding: null, attribution: "Survey" },
  { heightEncoding: "terrarium", attribution: "Heights" },
  { heightEncoding: null, attribution: "Survey" },
];

test("each source is credited once, and a map of heights only where there is terrain", () => {
  expect(attributionOf({ maps, terrain: null })).toBe("Survey");
  expect(attributionOf({ maps, terrain: {} })).toBe("Survey · Heights");
});
