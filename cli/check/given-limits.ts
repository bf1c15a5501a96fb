import { readFile, stat } from "node:fs/promises";
import { FENCE_LIMITS, limitsChange } from "#contract/api/limit-schemas.ts";
import { issueMessage } from "#contract/api/validation-issues.ts";
import { sizeText } from "#contract/limits/import-limits.ts";
import { changeLimits, type Limits, type LimitsChange, type NumericLimits } from "#contract/limits/safety-limits.ts";
import { detailWithOptionNames } from "#contract/messages/catalog.ts";
import { checkMessages } from "#contract/messages/check.ts";
import { messageOf } from "#core/errors/caught.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { UserError } from "#core/errors/user-error.ts";
import type { GeoPoint } from "#core/geo/stage-projection.ts";
import { type Decoding, decodeText } from "#core/text/decode-text.ts";
import { decodingOf } from "#formats/files/entry-text.ts";
import { namingMisplacedShow } from "#formats/import/misplaced-show.ts";
import { placeFences } from "#model/fences/georeference.ts";
import { checkAltitudeOrder } from "#model/limits/altitude-order.ts";
import { asUnreadable } from "../files/user-files.ts";

/** Applies the flags over a file's own limits. `anchor` places the fences of a map. */
export type LimitOverrides = (own: Limits, anchor: GeoPoint | undefined) => Promise<Limits>;

/** Reads the flags' files at once, so that a mistake shows before a large show is read. */
export async function readGivenLimits(
  flags: CheckFlags,
  numbers: Partial<NumericLimits>,
  warn: (warning: CodedMessage) => void,
): Promise<LimitOverrides> {
  const { encoding } = flags;
  const fromFile = flags.limits === undefined ? {} : await readLimitsFile(flags.limits, decodingOf(encoding, warn));
  const map = flags.fences === undefined ? undefined : await readSmallFile(flags.fences);
  if (flags.fenceKind && !map) throw new UserError("--fence-kind applies to --fences. Give both, or neither.");

  return async (own, anchor) => {
    const given = changeLimits(changeLimits(own, { ...fromFile, preset: flags.preset ?? fromFile.preset }), numbers);
    checkGivenAltitudes(given, fromFile, numbers);
    const limits = { ...given, fences: placeFences(given.fences, anchor) };
    if (!map) return limits;
    if (!anchor)
      throw new UserError("--fences needs the stage's place on Earth. Give --anchor, like 39.9042,116.4074.");
    if (!flags.anchor)
      warn(checkMessages.fencesPlacedByFileOrigin({ latitude: anchor.latitude, longitude: anchor.longitude }));
    const { readFenceFile } = await import("#formats/fences/fence-file.ts");
    const options = { filename: flags.fences, kind: flags.fenceKind, encoding };
    const { fences, notes } = await namingMisplacedShow(map, flags.fences, () => readFenceFile(map, anchor, options));
    notes.forEach(warn);
    return { ...limits, fences: [...limits.fences, ...fences] };
  };
}

/** The refusal names the flags if a flag is at fault, and otherwise the fields of the limits file. */
function checkGivenAltitudes(limits: Limits, fromFile: LimitsChange, fromFlags: LimitsChange): void {
  try {
    checkAltitudeOrder(limits, fromFlags);
  } catch (error) {
    if (!(error instanceof RequestFailure)) throw error;
    const flags = { minAltitudeM: "--min-altitude", maxAltitudeM: "--max-altitude" };
    throw new UserError(detailWithOptionNames(error.reason, flags));
  }
  checkAltitudeOrder(limits, fromFile);
}

async function readLimitsFile(path: string, decoding: Decoding): Promise<LimitsChange> {
  const text = decodeText(await readSmallFile(path), decoding);
  let given: unknown;
  try {
    given = JSON.parse(text);
  } catch (error) {
    throw new UserError(`${path} is not valid JSON (${messageOf(error)}). Write it like {"minDistanceM":2}.`);
  }
  const { data, error } = limitsChange.safeParse(given);
  if (data) return data;
  throw new UserError(`${path}: ${issueMessage(error.issues[0], given, "It").detail}`);
}

async function readSmallFile(path: string): Promise<Uint8Array> {
  const fail = asUnreadable(path);
  if ((await stat(path).catch(fail)).size <= FENCE_LIMITS.fileBytes) return readFile(path).catch(fail);
  throw new UserError(`${path} is over ${sizeText(FENCE_LIMITS.fileBytes)}. Keep only what is near the show.`);
}

export interface CheckFlags {
  json?: boolean;
  report?: string;
  language: "en" | "zh";
  preset?: LimitsChange["preset"];
  limits?: string;
  fences?: string;
  encoding?: string;
  fenceKind?: "keepIn" | "keepOut";
  anchor?: GeoPoint;
  maxFindings: number;
}
