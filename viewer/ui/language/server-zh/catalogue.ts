import { type Catalogue, Translator } from "../translator.ts";
import { ACCESS } from "./access.ts";
import { CSV } from "./csv.ts";
import { FENCES } from "./fences.ts";
import { FORMATS } from "./formats.ts";
import { IMPORTS } from "./imports.ts";
import { LOGS } from "./logs.ts";
import { READERS } from "./readers.ts";
import { RECORDINGS } from "./recordings.ts";
import { REQUESTS } from "./requests.ts";
import { SAFETY } from "./safety.ts";
import { SHOWS } from "./shows.ts";
import { STAGE } from "./stage.ts";
import { TRACKS } from "./tracks.ts";
import { VENUE } from "./venue.ts";

export const CATALOGUE: Catalogue = {
  ...ACCESS,
  ...CSV,
  ...FENCES,
  ...FORMATS,
  ...IMPORTS,
  ...LOGS,
  ...READERS,
  ...RECORDINGS,
  ...REQUESTS,
  ...SAFETY,
  ...SHOWS,
  ...STAGE,
  ...TRACKS,
  ...VENUE,
};

export const translator = new Translator(CATALOGUE);
