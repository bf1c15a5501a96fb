import { expect, test } from "vitest";
import { readFailure } from "./failure-input.ts";

const reach = { droneIds: [1, 2, 5], durationS: 90 };

test("a range fails only the drones that are being rehearsed", () => {
  expect(readFailure("2-9", "1:30", reach)).toEqual({ droneIds: [2, 5], timeS: 90 });
});

test("empty fields are no fault, and name no drone", () => {
  expect(readFailure(" ", "", reach)).toEqual({ droneIds: [] });
});

test("a failure that could never happen is a fault of its field", () => {
  expect(readFailure("500", "91", reach)).toMatchObject({ idsFault: "notRehearsed", timeFault: "afterEnd" });
  expect(readFailure("one", "soon", reach)).toMatchObject({ idsFault: "badIds", timeFault: "badTime" });
});
