// Parts of the API's drone, which a station also builds from a recording.
import type { HealthGroup } from "../health/fleet-health.ts";
import { reasonOf } from "../health/reasons.ts";
import type { TelemetryJson } from "../telemetry/json.ts";
import type { Health } from "./health-schemas.ts";
import type { Drone } from "./swarm-schemas.ts";

export function gpsAt(gps: Float64Array, row: number): Drone["gps"] {
  const [latitude = Number.NaN, longitude, altitudeM, aboveHomeM] = gps.subarray(row * 4, row * 4 + 4);
  const relativeAltitudeM = Number.isNaN(aboveHomeM) ? null : aboveHomeM;
  return Number.isNaN(latitude) ? null : { latitude, longitude, altitudeM, relativeAltitudeM };
}

export function healthJsonOf({ state, reasons }: HealthGroup, { flight, show }: TelemetryJson): Health {
  return {
    state,
    armed: flight?.armed ?? null,
    mode: flight?.mode ?? null,
    stage: show?.stage ?? null,
    reasons: reasons.map((code) => {
      const { severity, detail } = reasonOf(code);
      return { code, severity, detail: detail.en };
    }),
  };
}
