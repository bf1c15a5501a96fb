// Writes the recording of a made-up flight, with telemetry, health and a plan.
import type { HealthGroup } from "#contract/health/fleet-health.ts";
import { snapshotsPerSecond } from "#contract/limits/recording-limits.ts";
import { DEFAULT_LIMITS } from "#contract/limits/safety-limits.ts";
import type { AircraftUpdate } from "#contract/telemetry/aircraft-update.ts";
import { RecordingWriter } from "#formats/recording/recording-writer.ts";
import { copyAttachment, keysAttachment } from "#formats/recording/setup/plan-attachments.ts";
import { SetupLog } from "#formats/recording/setup/setup-log.ts";
import { readSection } from "#formats/show-document/section-document.ts";
import { blocksOf } from "#model/curves/pack-block.ts";

export const FLIGHT_START_MS = 1_800_000_000_000;
export const FLIGHT_ANCHOR = { latitude: 46.5, longitude: 7.5, altitudeM: 500 };

/** North, east and up. */
export type PointM = [number, number, number];

/** Its drones have the ids from 1. */
export interface MadeUpFlight {
  drones: number;
  rateHz: number;
  /** Unset while it is not heard. */
  placeM(id: number, timeS: number): PointM | undefined;
  /** How long before its frame a drone's position was sampled. */
  lagS?(id: number): number;
  /** Of the frame, as when the anchor moves. */
  isCut?(timeS: number): boolean;
  color?(id: number, timeS: number): number;
  /** It is asked as often as a recorder takes a snapshot. */
  aircraft?(ids: Uint16Array, timeS: number): AircraftUpdate;
  /** It runs from time 0. */
  plan?: { durationS: number; keyEveryS: number; placeM(id: number, timeS: number): PointM };
}

export function healthOf(ids: Uint16Array, reasonsOf: (id: number) => string[] = () => []): HealthGroup[] {
  const groups = new Map<string, number[]>();
  for (const id of ids) {
    const key = reasonsOf(id).join();
    if (!groups.get(key)?.push(id)) groups.set(key, [id]);
  }
  return Array.from(groups, ([key, members]) => ({
    ...{ state: key ? ("warning" as const) : ("ready" as const), reasons: key ? key.split(",") : [] },
    ids: Uint16Array.from(members),
  }));
}

export async function beginFlight(path: string, flight: MadeUpFlight) {
  const { drones, rateHz, plan } = flight;
  const writer = await RecordingWriter.create(path, { name: "Flight", createdAtMs: FLIGHT_START_MS });
  const setup = new SetupLog();
  writer.setup = setup;
  setup.setAnchor(FLIGHT_ANCHOR);
  setup.setLimits(DEFAULT_LIMITS);
  setup.setTerrain(null);
  writer.addMessage("status", { anchor: { isSet: true, ...FLIGHT_ANCHOR } });
  const ids = Uint16Array.from({ length: drones }, (_, row) => row + 1);
  const planRef = plan && { showId: "plan", name: "Plan", maxDeviationM: 2, copy: await attachPlan(writer, ids, plan) };
  if (planRef) setup.addMark({ recordingS: 0, planS: 0, rate: 1, plan: planRef });

  const [positionsCm, colors] = [new Int32Array(drones * 3), new Uint8Array(drones * 4).fill(255)];
  const [sampledAtS, agesMs] = [new Float64Array(drones), new Float64Array(drones)];
  let [frame, snapshots] = [0, 0];
  /** Commits every frame up to `untilS`. */
  const flyTo = async (untilS: number): Promise<void> => {
    for (; frame / rateHz <= untilS; frame++) {
      const timeS = frame / rateHz;
      const atMs = FLIGHT_START_MS + timeS * 1000;
      for (let row = 0; row < drones; row++) {
        const atS = timeS - (flight.lagS?.(row + 1) ?? 0);
        const placeM = flight.placeM(row + 1, atS);
        if (placeM) sampledAtS[row] = atS;
        for (let axis = 0; placeM && axis < 3; axis++) positionsCm[row * 3 + axis] = Math.round(placeM[axis] * 100);
        agesMs[row] = (timeS - sampledAtS[row]) * 1000;
        const color = flight.color?.(row + 1, timeS) ?? 0;
        for (let part = 0; part < 3; part++) colors[row * 4 + part] = color >> (8 * part);
      }
      if (flight.aircraft && timeS * snapshotsPerSecond(drones) >= snapshots) {
        snapshots++;
        writer.flight.addAircraft(atMs, flight.aircraft(ids, timeS));
      }
      await writer.addFrame({
        atMs,
        utcMs: atMs,
        ids,
        positionsCm,
        colors,
        agesMs,
        isCut: flight.isCut?.(timeS) ?? false,
      });
    }
    await writer.flush();
  };
  return { writer, setup, planRef, flyTo };
}

async function attachPlan(writer: RecordingWriter, ids: Uint16Array, plan: NonNullable<MadeUpFlight["plan"]>) {
  const timesS = Array.from(
    { length: Math.ceil(plan.durationS / plan.keyEveryS) + 1 },
    (_, key) => key * plan.keyEveryS,
  );
  const sections = Array.from(ids, (droneId) => {
    const placesM = timesS.map((timeS) => plan.placeM(droneId, timeS));
    const [x, y, z] = [0, 1, 2].map((axis) =>
      timesS.map((timeS, key) => ({ timeS, value: placesM[key][axis] * 100, interpolation: "linear" })),
    );
    return readSection({ droneId, curves: { x, y, z } }, "");
  });
  const names: string[] = [];
  for (const block of blocksOf(sections)) names.push(await writer.attach(await keysAttachment(block)));
  return writer.attach(copyAttachment({ motion: { turnDeg: 0, shiftCm: [0, 0, 0] }, slots: [], tracks: [names] }));
}
