import { expect, test } from "vitest";
import { TimeAxis } from "./time-axis.ts";

function axisOf(durationS: number) {
  const axis = new TimeAxis();
  axis.setDuration(durationS);
  axis.fit();
  return axis;
}

test("zooming keeps the time under the pointer where it is", () => {
  const axis = axisOf(100);
  const timeS = axis.timeOf(300, 1000);
  axis.zoom(5, timeS);
  expect(axis.spanS).toBeCloseTo(21);
  expect(axis.xOf(timeS, 1000)).toBeCloseTo(300);
});

test("the view never starts before the show, nor shrinks to nothing", () => {
  const axis = axisOf(100);
  axis.pan(-50);
  expect(axis.startS.value).toBe(0);
  axis.zoom(1e9, 10);
  expect(axis.spanS).toBeCloseTo(0.25);
});

test("the page turns only for a time that is not on it", () => {
  const axis = axisOf(100);
  axis.zoom(10, 0);
  axis.reveal(5);
  expect(axis.startS.value).toBe(0);
  axis.reveal(50);
  expect(axis.xOf(50, 100)).toBeCloseTo(5);
});
