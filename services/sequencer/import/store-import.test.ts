import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import type { ShowFormat } from "#formats/import/show-builder/show-format.ts";
import { CurvePlayer } from "#model/curves/curve-player.ts";
import { PACK_KEYS } from "#model/curves/section-packer.ts";
import { readLog } from "../curve-store/key-log.ts";
import { storeForeignShow } from "./store-import.ts";

test("a show of several packs is stored pack by pack, and reads back as one track", async () => {
  const folder = await mkdtemp(join(tmpdir(), "swarmstage-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  const format: ShowFormat = {
    name: "Rows",
    recognises: async () => true,
    async read(_fileSet, builder) {
      for (let drone = 0; drone < 9; drone++) {
        await builder.addDrone(undefined, (keys) => {
          for (let key = 0; key <= PACK_KEYS / 4; key++) keys.addKey(0, key / 1024, drone * 100 + (key % 2));
        });
      }
      return {};
    },
  };
  const fileSet = { name: "Long", entries: [], warnings: [] };
  const logPath = join(folder, "keys-1.log");
  const storing = { logPath, options: { firstId: 5 }, onProgress() {} };
  const { description, extent } = await storeForeignShow(format, fileSet, storing);
  expect(description).toMatchObject({ name: "Long", droneCount: 9, firstId: 5, durationS: PACK_KEYS / 4096 });
  expect(extent.changes).toBe(3);

  const tracks = await readLog(logPath, extent);
  expect(tracks).toHaveLength(1);
  const player = new CurvePlayer({ name: "", cues: [], tracks });
  const { positionsCm } = player.sample(1);
  expect(Array.from(player.ids, (id, row) => [id, positionsCm[row * 3]])).toEqual(
    Array.from({ length: 9 }, (_, drone) => [5 + drone, drone * 100]),
  );
});
