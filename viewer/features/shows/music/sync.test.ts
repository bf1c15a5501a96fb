import { expect, test } from "vitest";
import { MusicSync } from "./sync.ts";

const STEP_S = 0.05;

/** A minute of music, on a player that takes time to jump and whose crystal may be off. */
function rig({ jumpS = 0.1, speed = 1, timeS = 0 } = {}) {
  const sync = new MusicSync();
  const clock = { timeS, rate: 1, isRunning: true };
  const player = { timeS: 0, durationS: 60, isPaused: true, isSeeking: false };
  const heard = { jumps: 0, speedChanges: 0 };
  let [nowS, readyAtS, rate] = [0, 0, 1];
  const run = (forS: number) => {
    for (let step = 0; step < forS / STEP_S; step++) {
      const steering = sync.steer(nowS * 1000, clock, player);
      if (steering.jumpToS !== undefined) {
        [player.timeS, readyAtS] = [steering.jumpToS, nowS + jumpS];
        if (steering.isPlaying) heard.jumps++;
      }
      if (steering.isPlaying && player.timeS >= player.durationS) player.timeS = 0;
      if (steering.rate !== rate) heard.speedChanges++;
      rate = steering.rate;
      player.isPaused = !steering.isPlaying;
      nowS += STEP_S;
      player.isSeeking = nowS < readyAtS;
      if (clock.isRunning) clock.timeS += STEP_S * clock.rate;
      if (!player.isPaused && !player.isSeeking) player.timeS = Math.min(60, player.timeS + STEP_S * rate * speed);
    }
  };
  return { clock, player, heard, run, driftS: () => Math.abs(player.timeS - clock.timeS) / clock.rate };
}

test("a player that runs fast is held to the clock without a jump, and with few changes of speed", () => {
  const { run, heard, driftS } = rig({ speed: 1.002 });
  run(55);
  expect(driftS()).toBeLessThan(0.045);
  expect(heard.jumps).toBe(0);
  expect(heard.speedChanges).toBeLessThanOrEqual(6);
});

test.each([0.05, 0.6])("a seek or a short loop costs one jump, when a jump takes %f s", (jumpS) => {
  const { run, clock, heard, driftS } = rig({ jumpS });
  run(1);
  for (const [index, byS] of [10, -0.3].entries()) {
    clock.timeS += byS;
    run(18);
    expect(heard.jumps).toBe(index + 1);
    expect(driftS()).toBeLessThan(0.045);
  }
});

test.each([0.1, 2, 8])("a change of rate to %f is followed without a jump", (rate) => {
  const { run, clock, heard, driftS } = rig();
  run(1);
  clock.rate = rate;
  run(5);
  expect(heard.jumps).toBe(0);
  expect(driftS()).toBeLessThan(0.045);
});

test("paused, it waits where the clock is", () => {
  const { run, clock, player } = rig();
  run(1);
  Object.assign(clock, { isRunning: false, timeS: 30 });
  run(1);
  expect(player).toMatchObject({ isPaused: true, timeS: 30 });
});

test("it is silent before the music starts, and does not start over at its end", () => {
  const { run, player, heard } = rig({ timeS: -2, speed: 1.03 });
  run(1.9);
  expect(player).toMatchObject({ isPaused: true, timeS: 0 });
  run(1);
  expect(player.isPaused).toBe(false);
  run(65);
  expect(player).toMatchObject({ isPaused: true, timeS: 60 });
  expect(heard.jumps).toBe(0);
});

test("a player that has stalled jumps to catch up", () => {
  const { run, player, heard, driftS } = rig();
  run(10);
  player.timeS -= 3;
  run(5);
  expect(heard.jumps).toBe(1);
  expect(driftS()).toBeLessThan(0.045);
});
