import { expect, test } from "vitest";
import { timeAhead } from "./time-ahead.ts";

const cues = Object.entries({ finale: 50, lift: 5, logo: 20, beyond: 70 }).map(([name, timeS]) => ({ name, timeS }));
const show = { cues, durationS: 60 };

test.each([
  [0, 60, "lift", 5],
  [5, 55, "logo", 15],
  [49, 11, "finale", 1],
  [55, 5, undefined, undefined],
  [65, 0, undefined, undefined],
])("at %d s, %d s are left and the next cue is %s", (timeS, leftS, name, inS) => {
  const ahead = timeAhead(show, null, timeS);
  expect([ahead.leftS, ahead.next?.cue.name, ahead.next?.inS]).toEqual([leftS, name, inS]);
});

test("a loop has no end, and its next cue may come after it turns round", () => {
  const loop = { startS: 10, endS: 30 };
  expect(timeAhead(show, loop, 0)).toMatchObject({ leftS: undefined, next: { cue: { name: "lift" }, inS: 5 } });
  expect(timeAhead(show, loop, 25)).toMatchObject({ leftS: undefined, next: { cue: { name: "logo" }, inS: 15 } });
  expect(timeAhead(show, { startS: 30, endS: 40 }, 35).next).toBeUndefined();
});

test("a playhead that waits beyond its loop has the loop ahead of it, and not the rest of the show", () => {
  const ahead = timeAhead(show, { startS: 10, endS: 30 }, 45);
  expect(ahead).toMatchObject({ leftS: undefined, next: { cue: { name: "logo" }, inS: 10 } });
});
