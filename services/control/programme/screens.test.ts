import { create } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { ScreenState, StationInfoSchema } from "#proto";
import { DarkScreens, screensAmong } from "./screens.ts";

const station = (name: string, state?: ScreenState, lagMs = 20) =>
  create(StationInfoSchema, { id: name, lagMs, report: { name, screen: state && { state } } });

test("a screen that has stopped answering, or has dropped, is disconnected whatever it last said", () => {
  const stations = [station("Desk"), station("Wall", ScreenState.SHOWING), station("OBS", ScreenState.SHOWING, 9000)];
  const screens = screensAmong(stations, [station("Foyer", ScreenState.SHOWING)]);
  expect(screens.map(({ name, report }) => [name, report?.state])).toEqual([
    ["Wall", ScreenState.SHOWING],
    ["OBS", ScreenState.DISCONNECTED],
    ["Foyer", ScreenState.DISCONNECTED],
  ]);
});

test("a screen is a problem once it is dark twice in a row, and no longer when it shows or has closed", () => {
  const dark = new DarkScreens();
  const check = (...stations) => dark.check(screensAmong(stations, []));
  const [stale, noPlan] = [station("Wall", ScreenState.STALE), station("OBS", ScreenState.NO_PLAN)];
  expect(check(stale, noPlan)).toBeUndefined();
  expect(check(stale, noPlan)).toEqual({ count: 2, params: { screens: "“Wall”", state: "stale" } });
  expect(check(station("Wall", ScreenState.SHOWING), noPlan)).toMatchObject({ count: 1, params: { state: "noPlan" } });
  expect(check()).toBeUndefined();
});

test.each([ScreenState.EMPTY, ScreenState.HIDDEN])("a screen that is empty or hidden is no problem (%i)", (state) => {
  const dark = new DarkScreens();
  const screens = screensAmong([station("Wall", state)], []);
  expect([dark.check(screens), dark.check(screens)]).toEqual([undefined, undefined]);
});
