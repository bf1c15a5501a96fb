// Writes the demo into a new show's folder.
import { readFile, rm } from "node:fs/promises";
import { NO_DMX } from "#contract/stream/dmx-levels.ts";
import { createDemoPlayer } from "#engines/demo/demo-player.ts";
import { createDemoShow } from "#engines/demo/demo-show.ts";
import { type DemoStaging, demoStaging } from "#engines/demo/staging/demo-staging.ts";
import { demoLevelsAt } from "#engines/demo/staging/levels.ts";
import type { DmxStep } from "#formats/dmx/dmx-block.ts";
import { writeTakeFile } from "#formats/dmx-take/take-file.ts";
import { sectionsOfPack } from "#model/curves/section-pack.ts";
import { exposeTask } from "#runtime/threads/thread-task.ts";
import { bake } from "../baking/fit-curves.ts";
import { writeShow } from "../curve-store/show-folder.ts";

const TOLERANCES = { toleranceCm: 1, toleranceDeg: 1, toleranceColor: 12 };
const SAMPLE_RATE_HZ = 5;
const DMX_RATE_HZ = 30;

interface DemoOrder {
  drones: number;
  name: string;
  logPath: string;
}

export const storeDemoTask = exposeTask(async ({ drones, name, logPath }: DemoOrder, onProgress) => {
  const show = createDemoShow(drones);
  const staged = demoStaging(show);
  const frameBeside = async (timeS: number) => (Math.round(timeS * SAMPLE_RATE_HZ) + 1) / SAMPLE_RATE_HZ;
  const { pack, ids } = await bake({ ...createDemoPlayer(drones, show), frameBeside }, TOLERANCES, onProgress);
  const effects = staged.effects.map((effect, index) => ({ ...effect, id: index + 1, isFromFile: false }));
  const takePath = `${logPath}.take`;
  await writeTakeFile(takePath, dmxSteps(staged));
  const dmxTakeData = [await readFile(takePath)];
  await rm(takePath);
  return writeShow(logPath, {
    ...{ name, cues: [], tracks: [{ name, sections: sectionsOfPack(pack, ids) }], dmxTakeData },
    staging: { pyro: { effects, lastId: effects.length }, cameras: staged.track },
  });
});

async function* dmxSteps({ scenes, durationS }: DemoStaging): AsyncGenerator<DmxStep> {
  for (let step = 0; step < durationS * DMX_RATE_HZ; step++) {
    yield { timeS: step / DMX_RATE_HZ, levels: demoLevelsAt(scenes, step / DMX_RATE_HZ) };
  }
  yield { timeS: durationS, levels: NO_DMX };
}
