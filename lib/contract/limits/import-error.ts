import { RequestFailure } from "#core/errors/request-failure.ts";

export const IMPORT_LIMITS = {
  uploadBytes: 4 * 2 ** 30,
  /** Of all of a ZIP's entries together. */
  inflatedBytes: 32 * 2 ** 30,
  /** Of a file that must be read whole. */
  entryBytes: 500 * 2 ** 20,
  entries: 300_000,
  /** ZIPs inside one another. */
  zipDepth: 3,
  /** Of one drone's light program, once its loops are unrolled. */
  lightSteps: 2_000_000,
  /** Of those, in a row without time passing. */
  lightStepsInInstant: 10_000,
  /** Of all drones together. */
  showLightSteps: 500_000_000,
} as const;

/** A file that is broken, ambiguous or (with status 413) beyond a limit. */
export class ImportError extends RequestFailure {
  /** `cause` is whole sentences that end with the remedy. */
  constructor(where: { entry: string; line?: number }, cause: string, status = 400) {
    super(status, `${where.entry}${where.line === undefined ? "" : `, line ${where.line}`}: ${cause}`);
  }
}

/** For messages: `500 MiB`, `32 GiB`. */
export function sizeText(bytes: number): string {
  const [unit, unitBytes] = bytes >= 2 ** 30 ? ["GiB", 2 ** 30] : ["MiB", 2 ** 20];
  return `${Number((bytes / unitBytes).toFixed(1))} ${unit}`;
}

/** Throws a 413 if a file is too large to hold in memory. */
export function checkFitsInMemory(entry: string, sizeBytes: number): void {
  if (sizeBytes <= IMPORT_LIMITS.entryBytes) return;
  const cause = `It is ${sizeText(sizeBytes)}, and such a file may be ${sizeText(IMPORT_LIMITS.entryBytes)}.`;
  throw new ImportError({ entry }, `${cause} Unpack it if it is a ZIP, or export it in smaller files.`, 413);
}

export function tooManyEntries(entry: string): ImportError {
  return new ImportError({ entry }, `It holds over ${IMPORT_LIMITS.entries} files. Give only the show's.`, 413);
}
