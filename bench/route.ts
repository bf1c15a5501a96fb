import type { RouteOptions } from "#contract/api/flight-path-schemas.ts";
import { makeFlightPath } from "#engines/flight-paths/make-flight-path.ts";
import { readGpsLog } from "#formats/gps-logs/read-gps-log.ts";
import { writeShowDocument } from "#formats/show-document/show-document.ts";
import { atMost, noted, type Section } from "./report.ts";

const POINTS = 100_000;
const TARGET_S = 2;
const DEGREES_PER_M = 1 / 111_000;

/** A wandering flight at 10 Hz and about 8 m/s, with up to 0.3 m of jitter on each axis. */
function gpxOf(points: number): Uint8Array {
  const fixes = Array.from({ length: points }, (_, index) => {
    const timeS = index / 10;
    const jitterM = (axis: number): number =>
      ((Math.abs(Math.sin(index * 12.9898 + axis * 78.233) * 43_758.5453) % 2) - 1) * 0.3;
    const northM = 900 * Math.sin(timeS / 170) + 60 * Math.sin(timeS / 11) + jitterM(0);
    const eastM = 900 * Math.cos(timeS / 230) + 60 * Math.cos(timeS / 13) + jitterM(1);
    const [latitude, longitude] = [10 + northM * DEGREES_PER_M, 20 + eastM * DEGREES_PER_M];
    const elevation = `<ele>${(80 + 30 * Math.sin(timeS / 12) + jitterM(2)).toFixed(2)}</ele>`;
    const time = `<time>${new Date(Date.UTC(2025, 0) + index * 100).toISOString()}</time>`;
    return `<trkpt lat="${latitude.toFixed(8)}" lon="${longitude.toFixed(8)}">${elevation}${time}</trkpt>`;
  });
  return Buffer.from(`<gpx><trk><trkseg>\n${fixes.join("\n")}\n</trkseg></trk></gpx>`);
}

async function timed(file: Uint8Array, options: RouteOptions): Promise<{ tookS: number; pointsAfter: number }> {
  const startMs = performance.now();
  const { show, summary } = makeFlightPath(await readGpsLog(file), options);
  Array.from(writeShowDocument(show));
  return { tookS: (performance.now() - startMs) / 1000, pointsAfter: summary.pointsAfter };
}

const CASES: Record<string, RouteOptions> = {
  "the defaults": {},
  "Kalman, a constant speed and both limits": { denoise: "kalman", speedMps: 8, maxClimbMps: 2, maxTurnDegPerS: 20 },
};

export async function* routeSpeed(): AsyncGenerator<Section> {
  const [whole, quarter] = [gpxOf(POINTS), gpxOf(POINTS / 4)];
  for (const [title, options] of Object.entries(CASES)) {
    const { tookS, pointsAfter } = await timed(whole, options);
    const quarterS = (await timed(quarter, options)).tookS;
    yield {
      title: `A GPX of ${POINTS.toLocaleString("en")} points to a show document, with ${title}`,
      figures: [
        atMost("time", tookS, TARGET_S, " s"),
        atMost("a point's cost, against a quarter of the track", tookS / quarterS / 4, 2, "×"),
        noted("points kept", pointsAfter, "", 0),
      ],
    };
  }
}
