// A show as a file: our own document, or for other software, samples of the placed show.

import { createReadStream } from "node:fs";
import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import type { DroneName, ShowExtras } from "#contract/api/import-schemas.ts";
import type { PyroEffect } from "#contract/api/pyro-schemas.ts";
import type { ShowStaging } from "#contract/api/staging-schemas.ts";
import { warningFields } from "#contract/messages/warnings.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import type { ExportableShow } from "#formats/export/samples.ts";
import { writeSkybrushCsv } from "#formats/export/skybrush-csv.ts";
import { writeVviz } from "#formats/export/vviz.ts";
import { writeShowDocument, writeShowDocumentWithTake } from "#formats/show-document/show-document.ts";
import { CurvePlayer, playingSections } from "#model/curves/curve-player.ts";
import type { CurveShow } from "#model/curves/section-pack.ts";
import { showFacts } from "#model/curves/show-facts.ts";
import { type Motion, movedPlayer } from "#model/shows/placement.ts";
import type { ShowExport } from "../library/library.ts";
import type { Extras } from "./manifest.ts";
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
  whole: WholeShow,
  motion: Motion,
  signal: AbortSignal,
  rateHz = DEFAULT_RATE_HZ,
): ShowExport {
  const { write, contentType, extension } = FORMATS[format];
  return { contentType, extension, body: yielding(write(exportableShow(whole, motion), rateHz, signal)) };
}

function exportableShow({ show, names, staging }: WholeShow, motion: Motion): ExportableShow {
  const sections = playingSections(show);
  const nameOf = new Map(names.map(({ id, name }) => [id, name]));
  const effectsOf = new Map<number | null, PyroEffect[]>(sections.map(({ droneId }) => [droneId, []]));
  for (const effect of staging.pyro?.effects ?? [])
    if (!effect.deletedWith) effectsOf.get(effect.droneId)?.push(effect);
  return {
    ...{ name: show.name, cues: show.cues, durationS: showFacts(show).durationS },
    drones: sections.map(({ droneId }) => ({
      id: droneId,
      name: nameOf.get(droneId),
      effects: effectsOf.get(droneId),
    })),
    async sample(index, timesS) {
      const alone = { ...show, tracks: [{ name: "", sections: [sections[index]] }] };
      const player = movedPlayer(new CurvePlayer(alone), motion);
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

const PIECE_BYTES = 192 * 1024;

interface WholeShow {
  show: CurveShow;
  names: DroneName[];
  warnings: CodedMessage[];
  extras: Extras;
  staging: ShowStaging;
  audioData: Uint8Array[];
  dmxTakePath: string | undefined;
}

/** The show as a JSON document. Its settings override the values that its file came with. */
export function documentExport(whole: WholeShow, own: ShowExtras): ShowExport {
  const { show, names, warnings, extras, audioData, dmxTakePath } = whole;
  const { dmxTake: _, ...staging } = whole.staging;
  const { audio, omissions = [], ...inDocument } = extras;
  const { limits = extras.limits, fences = extras.fences, slots = [], dropZone, permit } = own;
  const lists = Object.entries({ names, slots, ...warningFields(warnings), omissions }).filter(
    ([, list]) => list.length > 0,
  );
  const heading = {
    ...{ ...inDocument, limits, fences, ...Object.fromEntries(lists), dropZone, permit },
    ...(Object.keys(staging).length > 0 && { staging }),
    audio: audio && { filename: audio.filename, offsetS: audio.offsetS },
  };
  const dmxTake = dmxTakePath && (() => createReadStream(dmxTakePath, { highWaterMark: PIECE_BYTES }));
  const body = yielding(
    dmxTake
      ? writeShowDocumentWithTake(show, heading, audioData, dmxTake)
      : writeShowDocument(show, heading, audioData),
  );
  return { contentType: "application/json; charset=utf-8", extension: "json", body };
}
