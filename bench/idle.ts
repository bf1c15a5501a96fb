import { setTimeout as delay } from "node:timers/promises";
import { startStage } from "#kit/stage.ts";
import { processorS } from "./processor.ts";
import { atMost, type Benchmark, spread } from "./report.ts";

const ROUNDS = 5;
/** Long enough for start-up's compiling and collecting to end. */
const SETTLE_S = 10;
const IDLE_S = 10;

export const startAndIdle: Benchmark = async function* () {
  const [startsS, shares]: number[][] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    const startMs = performance.now();
    const stage = await startStage();
    startsS.push((performance.now() - startMs) / 1000);
    await delay(SETTLE_S * 1000);
    const beforeS = await processorS(stage);
    await delay(IDLE_S * 1000);
    shares.push((100 * ((await processorS(stage)) - beforeS)) / IDLE_S);
    await stage.stop();
  }
  yield {
    title: `Every service on the embedded bus, with no sender or station, ${ROUNDS} times`,
    figures: [
      spread(startsS, (seconds) => atMost("from `swarmstage start` to ready", seconds, 2, " s"), 2),
      spread(shares, (percent) => atMost("idle: share of a core", percent, 2, "%"), 2),
    ],
  };
};
