import { expect, test } from "vitest";
import { StandbyWatch } from "./standby-watch.ts";

const ready = (name) => ({ name, isUpToDate: true });
const behind = (name) => ({ name, isUpToDate: false });

test("a stage that never had a standby is told nothing", () => {
  expect(new StandbyWatch([], 0).review([], 60_000)).toEqual({ lost: [], behind: [], ready: {} });
});

test("a standby is missed after longer than a hand-over, until it returns or is retired", () => {
  const watch = new StandbyWatch([], 0);
  watch.review([ready("state"), ready("safety")], 0);
  expect(watch.review([], 3000)).toEqual({ lost: [], behind: [], ready: { state: 0, safety: 0 } });
  expect(watch.review([], 6000)).toMatchObject({ lost: ["safety", "state"], behind: [] });
  watch.retire("safety");
  expect(watch.review([ready("state")], 7000)).toEqual({ lost: [], behind: [], ready: { state: 1 } });
});

test("a state that has taken over misses the standbys that the last one knew", () => {
  expect(new StandbyWatch(["control", "state"], 0).review([ready("control")], 6000).lost).toEqual(["state"]);
});

test("a service is behind only while none of its standbys has been up to date for a while", () => {
  const watch = new StandbyWatch([], 0);
  const standbys = [behind("control"), behind("state"), ready("state")];
  expect(watch.review(standbys, 0).behind).toEqual([]);
  expect(watch.review(standbys, 6000)).toEqual({ lost: [], behind: ["control"], ready: { control: 0, state: 1 } });
  expect(watch.review([ready("control")], 6250).behind).toEqual([]);
});
