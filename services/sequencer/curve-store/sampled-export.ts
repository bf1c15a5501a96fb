// Exports for other software, which hold samples of the placed show instead of curves.

import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import type { DroneName } from "#contract/api/import-schemas.ts";
import type { ExportableShow } from "#formats/export/samples.ts";
import { writeSkybrushCsv } from "#formats/export/skybrush-csv.ts";
import { writeVviz } from "#formats/export/vviz.ts";
import { CurvePlayer, playingSections } from "#model/curves/curve-player.ts";
import type { CurveShow } from "#model/curves/section-pack.ts";
import { showFacts } from "#model/curves/show-facts.ts";
import type { Motion } from "#model/shows/placement.ts";
import { movedPlayer } from "#model/shows/placement.ts";
import type { ShowExport } from "../library/show-store.ts";
import { yielding } from "./yielding-streams.ts";

const DEFAULT_RATE_HZ = 4;
/** About a millisecond of work. */
const SAMPLES_PER_YIELD = 2000;

const FORMATS = {
  "skybrush-csv": { write: writeSkybrushCsv, contentType: "application/zip", extension: "zip" },
  vviz: { write: writeVviz, contentType: "application/json; charset=utf-8", extension: "vviz" },
};

export function isSampledFormat(format: string): format is keyof typeof FORMATS {
  return Object.hasOwn(FORMATS, format);
}

export function sampledExport(
  format: keyof typeof FORMATS,
  show: ExportableShow,
  signal: AbortSignal,
  rateHz = DEFAULT_RATE_HZ,
): ShowExport {
  const { write, contentType, extension } = FORMATS[format];
  return { contentType, extension, body: yielding(write(show, rateHz, signal)) };
}

export function exportableShow(show: CurveShow, names: DroneName[], motion: Motion): ExportableShow {
  const sections = playingSections(show);
  const nameOf = new Map(names.map(({ id, name }) => [id, name]));
  return {
    ...{ name: show.name, cues: show.cues, durationS: showFacts(show).durationS },
    drones: sections.map(({ droneId }) => ({ id: droneId, name: nameOf.get(droneId) })),
    async sample(index, timesS) {
      const player = movedPlayer(
        new CurvePlayer({ ...show, tracks: [{ name: "", sections: [sections[index]] }] }),
        motion,
      );
      const positionsCm = new Float32Array(timesS.length * 3);
      const yawsDeg = new Float32Array(timesS.length);
      const colors = new Uint8Array(timesS.length * 4);
      for (let i = 0; i < timesS.length; i++) {
        if (i % SAMPLES_PER_YIELD === 0) await yieldToEventLoop();
        const poses = await player.sample(timesS[i]);
        positionsCm.set(poses.positionsCm, i * 3);
        yawsDeg[i] = poses.attitudesDeg[2] ?? 0;
        colors.set(poses.colors, i * 4);
      }
      return { positionsCm, yawsDeg, colors };
    },
  };
}
