import type { MessageInitShape } from "@bufbuild/protobuf";
import { healthToWire } from "#contract/health/fleet-health.ts";
import { TELEMETRY } from "#contract/telemetry/fields.ts";
import { namesToWire } from "#contract/telemetry/lists.ts";
import { bytesOf, columnFor, columnOf, MAX_DRONES } from "#core/drones/columns.ts";
import type { Moment } from "#formats/recording/review/flight-reader.ts";
import type { ShowSampleSchema } from "#proto";
import { sampleOfPoses } from "../library/pose-sample.ts";

/** The drones of a moment's frame that are among `wanted`. */
export function sampleOfMoment(
  moment: Moment,
  wanted: Uint16Array | undefined,
  withAircraft: boolean,
): MessageInitShape<typeof ShowSampleSchema> {
  const poses = moment.poses();
  const sample = sampleOfPoses(poses.ids, poses, wanted);
  if (!withAircraft) return sample;

  const { aircraft, positionsCm, sampledAtS, timeS } = moment;
  const ids = columnOf(Uint16Array, sample.ids);
  const placeOf = new Int32Array(MAX_DRONES);
  for (const [place, id] of moment.ids.entries()) placeOf[id] = place;
  const gps = new Float64Array(ids.length * 4);
  for (const [row, id] of ids.entries())
    gps.set(aircraft.gpsOf(id, positionsCm.subarray(placeOf[id] * 3, placeOf[id] * 3 + 3)), row * 4);
  const telemetry = Object.entries(aircraft.telemetry()).map(([name, values]) => {
    const { type, unknown } = TELEMETRY[name as keyof typeof TELEMETRY];
    return { name, values: columnFor(type, ids, (id) => values[aircraft.rowOf(id)] ?? unknown) };
  });
  const ageMsOf = (id: number): number => Math.max(0, timeS - (sampledAtS?.[placeOf[id]] ?? Number.NaN)) * 1000;
  return {
    ...{ ...sample, telemetry, gps: bytesOf(gps), positionAgesMs: columnFor(Float64Array, ids, ageMsOf) },
    ...{ health: healthToWire(aircraft.health()), names: namesToWire([...aircraft.names()]) },
  };
}
