import type { DroneName, ShowExtras } from "#contract/api/import-schemas.ts";
import { warningFields } from "#contract/messages/warnings.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { writeShowDocument } from "#formats/show-document/show-document.ts";
import type { CurveShow } from "#model/curves/section-pack.ts";
import type { ShowExport } from "../library/show-store.ts";
import type { Extras } from "./manifest.ts";
import { yielding } from "./yielding-streams.ts";

interface WholeShow {
  show: CurveShow;
  names: DroneName[];
  warnings: CodedMessage[];
  extras: Extras;
  audioData: Uint8Array[];
}

/** The show as a JSON document. Its settings override the values that its file came with. */
export function documentExport({ show, names, warnings, extras, audioData }: WholeShow, own: ShowExtras): ShowExport {
  const { audio, omissions = [], ...inDocument } = extras;
  const { limits = extras.limits, fences = extras.fences, slots = [], dropZone } = own;
  const lists = Object.entries({ names, slots, ...warningFields(warnings), omissions }).filter(
    ([, list]) => list.length > 0,
  );
  const heading = {
    ...{ ...inDocument, limits, fences, ...Object.fromEntries(lists), dropZone },
    audio: audio && { filename: audio.filename, offsetS: audio.offsetS },
  };
  const body = yielding(writeShowDocument(show, heading, audioData));
  return { contentType: "application/json; charset=utf-8", extension: "json", body };
}
