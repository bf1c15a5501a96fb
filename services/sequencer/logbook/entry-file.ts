// What the logbook keeps of one recording: a line of JSON for its heading, then one for each flight.
import { createHash } from "node:crypto";
import { z } from "zod";
import type { AircraftFlights } from "#contract/api/review-schemas.ts";
import { toDigits } from "#engines/review/steps.ts";

const FORMAT = 1;

const heading = z.object({
  recordingId: z.string(),
  /** Changes when the recording's file does. */
  stamp: z.string(),
  startedAtMs: z.number().nullable(),
  durationS: z.number(),
  isImportedLog: z.boolean(),
});
export type Heading = z.infer<typeof heading>;
const storedHeading = heading.extend({ format: z.literal(FORMAT), sha256: z.string() });

/** One flight, as one recording has it. */
export interface RecordedFlight {
  recording: Heading;
  id: number;
  name: string | null;
  isSimulated: boolean;
  takeOffS: number;
  flightTimeS: number;
  isTakeOffSeen: boolean;
  isLandingSeen: boolean;
  drainedPercent: number | null;
  drainedV: number | null;
  worstDeviationM: number | null;
  meanDeviationM: number | null;
  dropouts: number | null;
  faultCodes: string[] | null;
}

// biome-ignore format: a list of fields
type Line = [
  id: number, name: string | null, isSimulated: boolean, takeOffS: number, flightTimeS: number, isTakeOffSeen: boolean,
  isLandingSeen: boolean, drainedPercent: number | null, drainedV: number | null, worstDeviationM: number | null,
  meanDeviationM: number | null, dropouts: number | null, faultCodes: string[] | null,
];

export function encodeEntry(about: Heading, fleet: AircraftFlights[]): Buffer {
  const names = about.isImportedLog ? withoutFolders(fleet.map(({ name }) => name)) : fleet.map(({ name }) => name);
  const lines = fleet.flatMap(({ id, isSimulated, knowsDropouts, knowsFaults, flights }, row) =>
    flights.map((flight): Line => {
      const { batteryAtStart: start, batteryAtEnd: end, dropouts, faultCodes } = flight;
      // biome-ignore format: a list of fields
      return [
        id, names[row], isSimulated, flight.takeOffS, flight.flightTimeS, flight.isTakeOffSeen, flight.landingS !== null,
        lossOf(start.percent, end.percent), lossOf(start.voltageV, end.voltageV),
        flight.worstDeviationM, flight.meanDeviationM,
        knowsDropouts || dropouts > 0 ? dropouts : null, knowsFaults || faultCodes.length > 0 ? faultCodes : null,
      ];
    }),
  );
  const body = `\n${lines.map((line) => `${JSON.stringify(line)}\n`).join("")}`;
  return Buffer.from(JSON.stringify({ format: FORMAT, ...about, sha256: hashOf(body) }) + body);
}

/** Unset if any of the file is damaged, or it is of a newer format. */
export function checkedHeadingOf(file: Buffer): Heading | undefined {
  const end = file.indexOf("\n");
  try {
    const { format: _, sha256, ...about } = storedHeading.parse(JSON.parse(file.toString("utf8", 0, end)));
    return sha256 === hashOf(file.subarray(end)) ? about : undefined;
  } catch {
    return undefined;
  }
}

/** Of a file that was checked. With `ids`, only their lines are parsed. */
export function flightsIn(file: Buffer, recording: Heading, ids?: Iterable<number>): RecordedFlight[] {
  const flights: RecordedFlight[] = [];
  for (const start of ids ? Array.from(ids, (id) => `\n[${id},`) : ["\n["]) {
    for (let at = file.indexOf(start); at >= 0; at = file.indexOf(start, at + 1)) {
      const line: Line = JSON.parse(file.toString("utf8", at, file.indexOf("\n", at + 1)));
      const [id, name, isSimulated, takeOffS, flightTimeS, isTakeOffSeen, isLandingSeen, ...figures] = line;
      const [drainedPercent, drainedV, worstDeviationM, meanDeviationM, dropouts, faultCodes] = figures;
      // biome-ignore format: a list of fields
      flights.push({
        recording, id, name, isSimulated, takeOffS, flightTimeS, isTakeOffSeen, isLandingSeen,
        drainedPercent, drainedV, worstDeviationM, meanDeviationM, dropouts, faultCodes,
      });
    }
  }
  return flights;
}

/** Imported logs are named by their paths, and `monday/drone-7` is `tuesday/drone-7`. */
function withoutFolders(paths: Array<string | null>): Array<string | null> {
  const names = paths.map((path) => path?.split("/").at(-1) ?? null);
  return new Set(names).size === new Set(paths).size ? names : paths;
}

function lossOf(before: number | null, after: number | null): number | null {
  return before === null || after === null ? null : toDigits(before - after, 2);
}

function hashOf(body: string | Buffer): string {
  return createHash("sha256").update(body).digest("hex");
}
