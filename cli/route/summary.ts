import type { LimitedStretch, RouteSummary } from "#contract/api/flight-path-schemas.ts";
import { warningLine } from "../terminal/failure.ts";
import { counted } from "../terminal/text.ts";

const LISTED_STRETCHES = 10;

export function summaryLines(summary: RouteSummary, out: string): string[] {
  const { name, pointsInFile, pointsBefore, pointsAfter, origin, limited, limitedCount } = summary;
  const dropped = pointsInFile > pointsBefore ? ` (of ${pointsInFile.toLocaleString("en")} in the file)` : "";
  const altitude = origin.altitudeM === undefined ? "" : `, ${origin.altitudeM.toFixed(1)} m`;
  const unlisted = limitedCount - LISTED_STRETCHES;
  return [
    `Saved "${name}" as ${out}.`,
    `  Points             ${pointsBefore.toLocaleString("en")} before${dropped}, ${pointsAfter.toLocaleString("en")} after`,
    `  Length             ${summary.lengthM.toFixed(1)} m`,
    `  Duration           ${summary.durationS.toFixed(1)} s`,
    `  Largest departure  ${summary.largestDepartureM.toFixed(2)} m`,
    `  Origin             ${origin.latitude.toFixed(7)}, ${origin.longitude.toFixed(7)}${altitude}`,
    ...limited.slice(0, LISTED_STRETCHES).map(stretchLine),
    ...(unlisted > 0 ? [`  A limit binds in ${counted(unlisted, "more place")}; see --json.`] : []),
    ...summary.notes.map((warning) => `  ${warningLine(warning)}`),
  ];
}

function stretchLine({ limit, startS, endS, wanted }: LimitedStretch): string {
  const asked = wanted === null ? "has a corner" : `asks for ${wanted.toFixed(1)}${limit === "climb" ? " m/s" : "°/s"}`;
  return `  The ${limit} limit binds from ${startS.toFixed(1)} to ${endS.toFixed(1)} s, where the track ${asked}.`;
}
