import { expect, test } from "vitest";
import { readOrder } from "./failure-order.ts";

const reach = { droneIds: [1, 2, 5], durationS: 90 };

test("a range fails only the drones that are being rehearsed", () => {
  expect(readOrder("2-9", "1:30", reach)).toEqual({ droneIds: [2, 5], timeS: 90 });
});

test("empty fields are no fault, and name no drone", () => {
  expect(readOrder(" ", "", reach)).toEqual({ droneIds: [] });
});

test("a failure that could never happen is a fault of its field", () => {
  expect(readOrder("500", "91", reach)).toMatchObject({ idsFault: "notRehearsed", timeFault: "afterEnd" });
  expect(readOrder("one", "soon", reach)).toMatchObject({ idsFault: "badIds", timeFault: "badTime" });
});
