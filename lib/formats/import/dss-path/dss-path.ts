// Drone Show Software's two formats, each with a binary file for each drone.
import { firstDroneFile, frameRateHz, readDroneFiles } from "../reader/drone-files.ts";
import type { ShowFormat } from "../reader/show-format.ts";
import { looksLikePath, parsePath } from "./path.ts";
import { looksLikePath3, parsePath3 } from "./path3.ts";

const USUAL_RATE_HZ = 4;

export const dssPath: ShowFormat = {
  name: "Drone Show Software PATH",
  recognises: async (bundle) => (await firstDroneFile(bundle, looksLikePath)) !== undefined,
  async read(bundle, reading) {
    const rateHz = frameRateHz(reading, USUAL_RATE_HZ);
    await readDroneFiles(bundle, reading, looksLikePath, (bytes, entry) => parsePath(bytes, entry, rateHz));
    return {};
  },
};

export const dssPath3: ShowFormat = {
  name: "Drone Show Software PATH3",
  recognises: async (bundle) => (await firstDroneFile(bundle, looksLikePath3)) !== undefined,
  async read(bundle, reading) {
    await readDroneFiles(bundle, reading, looksLikePath3, (bytes, entry) => parsePath3(bytes, entry, reading));
    return {};
  },
};
