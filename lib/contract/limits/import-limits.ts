export const IMPORT_LIMITS = {
  uploadBytes: 4 * 2 ** 30,
  /** Of all of a ZIP's entries together. */
  inflatedBytes: 32 * 2 ** 30,
  /** Of a file that must be read whole. */
  entryBytes: 500 * 2 ** 20,
  /** Of an onboard log that is attached to a recording. */
  attachedLogBytes: 128 * 2 ** 20,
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

/** For messages: `500 MiB`, `32 GiB`. */
export function sizeText(bytes: number): string {
  const [unit, unitBytes] = bytes >= 2 ** 30 ? ["GiB", 2 ** 30] : ["MiB", 2 ** 20];
  return `${Number((bytes / unitBytes).toFixed(1))} ${unit}`;
}
