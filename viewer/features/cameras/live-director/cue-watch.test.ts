import { expect, test } from "vitest";
import { CueWatch } from "./cue-watch.ts";

const CUES = [
  { timeS: 0, name: "start" },
  { timeS: 5, name: "heart" },
];

test("a cue is heard once each time it is played through, however the playhead wobbles, and never at a seek", () => {
  const watch = new CueWatch();
  const play = (...timesS: number[]) => timesS.flatMap((timeS) => watch.passed(CUES, timeS, true));
  expect(play(0, 0.1, 4.9, 5.1, 4.95, 5.2)).toEqual(["start", "heart"]);
  expect(play(1, 5.1)).toEqual(["heart"]);
  expect([...play(1), ...watch.passed(CUES, 9, false), ...play(9.1)]).toEqual([]);
});
