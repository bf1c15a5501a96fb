import { RequestFailure } from "../bus/failure.ts";

export const IMPORT_LIMITS = {
  uploadBytes: 4 * 2 ** 30,
  /** Of all of a ZIP's entries together. */
  inflatedBytes: 32 * 2 ** 30,
  /** Of a file that must be read whole. */
  entryBytes: 500 * 2 ** 20,
  entries: 300_000,
  /** Of one drone's light program, once its loops are unrolled. */
  lightSteps: 2_000_000,
} as const;

/** A file that is broken, ambiguous or (with status 413) beyond a limit. */
export class ImportError extends RequestFailure {
  /** `cause` is whole sentences that end with the remedy. */
  constructor(where: { entry: string; line?: number }, cause: string, status = 400) {
    super(status, `${where.entry}${where.line === undefined ? "" : `, line ${where.line}`}: ${cause}`);
  }
}
