import { expect, test } from "vitest";
import { anchorIn } from "./flight-path-options.ts";

test("an anchor is two or three numbers that lie on the Earth", () => {
  expect(anchorIn(" 39.9, -116.4 ")).toEqual({ latitude: 39.9, longitude: -116.4 });
  expect(anchorIn("-90,180,50")).toEqual({ latitude: -90, longitude: 180, altitudeM: 50 });
  for (const text of ["", "39", "39,", "1,2,", "1,2,3,4", "91,0", "0,181", "0,0,1e6", "north,east"]) {
    expect(anchorIn(text), text).toBeUndefined();
  }
});
