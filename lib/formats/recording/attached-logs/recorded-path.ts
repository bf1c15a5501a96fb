import { knownValue, TELEMETRY } from "#contract/telemetry/fields.ts";
import { type GeoPoint, StageProjection } from "#core/geo/stage-projection.ts";
import { CM_PER_M } from "#core/geo/units.ts";
import { durationSOf } from "../format.ts";
import { startedAtMsOf } from "../migration.ts";
import { FlightReader } from "../review/flight-reader.ts";
import type { FlightSource } from "../review/flight-source.ts";

const MOST_SAMPLES = 200;
const LEAST_STEP_S = 0.25;

export interface RecordedPoint extends GeoPoint {
  timeMs: number;
  upM: number;
  voltageV: number;
}

/** What a recording knows of one drone, to align its log with. Times count from the recording's time 0. */
export interface RecordedPath {
  id: number;
  durationMs: number;
  startedAtMs: number | undefined;
  showStartMs: number | undefined;
  /** None if the recording has no anchor. */
  points: RecordedPoint[];
}

export async function recordedPathOf(source: FlightSource, id: number): Promise<RecordedPath> {
  const durationS = durationSOf(source.index);
  const reader = new FlightReader(source);
  const points: RecordedPoint[] = [];
  const showStartsMs: number[] = [];
  for (let timeS = 0; timeS <= durationS; timeS += Math.max(LEAST_STEP_S, durationS / MOST_SAMPLES)) {
    const moment = await reader.at(timeS);
    const row = moment?.ids.indexOf(id) ?? -1;
    if (!moment || row < 0) continue;
    const { aircraft, status } = moment;
    const timeMs = (moment.sampledAtS?.[row] ?? moment.frameS) * 1000;
    if (timeMs === points.at(-1)?.timeMs) continue;
    const known = (name: "showClockS" | "batteryVoltageV"): number =>
      knownValue(TELEMETRY[name], aircraft.column(name)?.[aircraft.rowOf(id)]);
    // The clock is given in whole seconds, so it is half a second behind on average.
    if (known("showClockS") > 0) showStartsMs.push((timeS - known("showClockS") - 0.5) * 1000);
    if (!status?.anchor?.isSet) continue;
    const projection = new StageProjection(status.anchor);
    const [northM, eastM, upM] = Array.from(moment.positionsCm.subarray(row * 3, row * 3 + 3), (cm) => cm / CM_PER_M);
    const place = { latitude: projection.latitude(northM), longitude: projection.longitude(eastM) };
    points.push({
      timeMs,
      ...place,
      altitudeM: status.anchor.altitudeM + upM,
      upM,
      voltageV: known("batteryVoltageV"),
    });
  }
  const showStartMs = showStartsMs.sort((a, b) => a - b).at(showStartsMs.length >> 1);
  return { id, durationMs: durationS * 1000, startedAtMs: startedAtMsOf(source.index), showStartMs, points };
}
