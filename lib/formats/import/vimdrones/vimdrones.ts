// Vimdrones Designer's raw export: a text for each drone, with `frame x y z r g b` on each line.

import { quote } from "#contract/api/validation-issues.ts";
import { vendorMessages } from "#contract/messages/vendor-import.ts";
import { decodeText } from "#core/text/decode-text.ts";
import { NUMBER } from "#formats/files/csv-cursor.ts";
import type { Entry } from "#formats/files/file-set.ts";
import { ImportError } from "#formats/files/import-error.ts";
import { FIRST_LED, LED_MAX } from "#model/curves/segment.ts";
import { droneFileFormat, frameRateHz, STAGE_SIGNS } from "../show-builder/drone-files.ts";
import { addSamples } from "../show-builder/sampled-curve.ts";
import type { AddKeys } from "../show-builder/show-format.ts";

const USUAL_RATE_HZ = 24;
const FIELDS = ["frame", "x", "y", "z", "r", "g", "b"];
const [FIRST_AXIS, FIRST_COLOR] = [FIELDS.indexOf("x"), FIELDS.indexOf("r")];
const LINE_END = /\r\n?|\n/;
const HAS_COLUMNS = /(^|[\s_])x\b.*[\s_]y\b|\t.*\t/i;
const HEADER = /^frame\s+x\s+y\s+z\s+r(ed)?\s+g(reen)?\s+b(lue)?\b/i;
/** A title and a header. */
const MAX_TITLES = 2;

export const vimdrones = droneFileFormat("Vimdrones text", looksLikeVimdrones, (builder) => {
  const rateHz = frameRateHz(builder, USUAL_RATE_HZ);
  return (bytes, { name, decoding }) => parse(decodeText(bytes, decoding), name, rateHz);
});

/** A CSV saved with tabs has seven numbers too, but other headings, or times that start at 0 or do not step by 1. */
function looksLikeVimdrones(head: Uint8Array, { decoding }: Entry): boolean {
  const text = decodeText(head, { encoding: decoding?.encoding });
  const [first, second] = rowsOf(text);
  if (!first || first.cells.length < FIELDS.length) return false;
  const titles = text.split(LINE_END, first.line - 1).map((title) => title.replaceAll('"', "").trim());
  if (titles.some((title) => HAS_COLUMNS.test(title) && !HEADER.test(title))) return false;
  const [frame, ...rest] = first.cells.slice(0, FIELDS.length).map(numberOf);
  if (!Number.isInteger(frame) || rest.some(Number.isNaN)) return false;
  const nextFrame = second ? numberOf(second.cells[0]) : frame + 1;
  return text.includes("\t") ? frame >= 1 && nextFrame === frame + 1 : frame >= 1 || nextFrame === frame + 1;
}

function parse(text: string, entry: string, rateHz: number): AddKeys {
  const columns = FIELDS.map((): number[] => []);
  const [frames] = columns;
  let width = 0;
  for (const { line, cells } of rowsOf(text)) {
    // Between spaces an empty cell vanishes, and an extra column would slide into its place.
    width ||= Math.max(cells.length, FIELDS.length);
    if (cells.length < width) {
      const row = { count: cells.length, expected: width, columns: FIELDS.join(" ") };
      throw new ImportError({ entry, line }, vendorMessages.vimdronesShortRow(row));
    }
    const frameBefore = frames.at(-1) ?? 1;
    for (let field = 0; field < FIELDS.length; field++) {
      const value = numberOf(cells[field]);
      const refusal = refusalOf(field, value, frameBefore);
      if (refusal)
        throw new ImportError({ entry, line }, refusal({ column: FIELDS[field], cell: quote(cells[field]) }));
      columns[field].push(value);
    }
  }
  if (frames.length === 0) throw new ImportError(entry, vendorMessages.vimdronesNoFrames());

  const timeSAt = (row: number): number => (frames[row] - 1) / rateHz;
  return (keys) => {
    for (const [axis, sign] of STAGE_SIGNS.entries()) {
      addSamples(keys, axis, frames.length, timeSAt, (row) => sign * 100 * columns[FIRST_AXIS + axis][row]);
    }
    for (let channel = 0; channel < 3; channel++) {
      addSamples(keys, FIRST_LED + channel, frames.length, timeSAt, (row) => columns[FIRST_COLOR + channel][row]);
    }
  };
}

/** Unset if the value is valid. */
function refusalOf(field: number, value: number, frameBefore: number) {
  if (!Number.isFinite(value)) return vendorMessages.vimdronesNotNumber;
  if (field >= FIRST_COLOR && (value < 0 || value > LED_MAX)) return vendorMessages.vimdronesBadColor;
  if (field === 0 && value < frameBefore) return vendorMessages.vimdronesBadFrame;
  return undefined;
}

/** Without blank lines, and without titles above the first row. */
function* rowsOf(text: string): Generator<{ line: number; cells: string[] }> {
  let titlesLeft = MAX_TITLES;
  let line = 0;
  for (const raw of text.replaceAll('"', "").split(LINE_END)) {
    line++;
    const trimmed = raw.trim();
    if (trimmed === "") continue;
    const cells = trimmed.includes("\t") ? raw.trimEnd().split(/ *\t */) : trimmed.split(/ +/);
    // A broken first row still has numbers, and must be refused rather than skipped.
    if (titlesLeft > 0 && cells.filter((cell) => NUMBER.test(cell)).length <= cells.length / 2) {
      titlesLeft--;
      continue;
    }
    titlesLeft = 0;
    yield { line, cells };
  }
}

/** NaN unless it is a number, with a decimal point or comma. */
function numberOf(cell: string): number {
  const text = cell.trim();
  return NUMBER.test(text) ? Number(text.replace(",", ".")) : Number.NaN;
}
