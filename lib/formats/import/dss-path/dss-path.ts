// Drone Show Software's two formats, each with a binary file for each drone.
import { firstDroneFile, frameRateHz, readDroneFiles } from "../show-builder/drone-files.ts";
import type { ShowFormat } from "../show-builder/show-format.ts";
import { looksLikePath, parsePath } from "./path.ts";
import { looksLikePath3, parsePath3 } from "./path3.ts";

const USUAL_RATE_HZ = 4;

export const dssPath: ShowFormat = {
  name: "Drone Show Software PATH",
  recognises: async (fileSet) => (await firstDroneFile(fileSet, looksLikePath)) !== undefined,
  async read(fileSet, builder) {
    const rateHz = frameRateHz(builder, USUAL_RATE_HZ);
    await readDroneFiles(fileSet, builder, looksLikePath, (bytes, entry) => parsePath(bytes, entry, rateHz));
    return {};
  },
};

export const dssPath3: ShowFormat = {
  name: "Drone Show Software PATH3",
  recognises: async (fileSet) => (await firstDroneFile(fileSet, looksLikePath3)) !== undefined,
  async read(fileSet, builder) {
    await readDroneFiles(fileSet, builder, looksLikePath3, (bytes, entry) => parsePath3(bytes, entry, builder));
    return {};
  },
};
