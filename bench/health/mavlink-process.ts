// Sends the fleet as show firmware does. The messages that an aircraft has at one moment share a datagram.
import { createSocket } from "node:dgram";
import { once } from "node:events";
import type { Profile } from "#engines/training/defaults.ts";
import {
  AUTHORISATIONS,
  COPTER_MODES,
  type DroneReport,
  SENSORS,
  SHOW_STAGES,
  SYSTEM_STATES,
} from "#formats/mavlink/writing/drone-report.ts";
import { DroneWriter } from "#formats/mavlink/writing/drone-writer.ts";
import { machineMs, ordersOfChild } from "../child.ts";
import {
  AIRCRAFT,
  CLIMB_MPS,
  type FeedAnswer,
  type FeedOrders,
  GROUND_M,
  hasFailed,
  heightAtM,
  latitudeOf,
  longitudeOf,
  repeatAt,
} from "./fleet.ts";

export interface MavlinkOrders extends FeedOrders {
  port: number;
  profile: Profile;
}

/** Far more senders than ingest lists, yet within the usual limit of 1,024 open files. */
const SENDERS = 500;
/** Aircraft are not in step with each other, so they take turns in slices. */
const SLICES_PER_S = 200;

const orders = ordersOfChild<MavlinkOrders>();
const rateHz = orders.profile === "standard" ? 2 : 1;
// Connected, and with no callback, sending takes least from the cores that it shares with the stage.
const sockets = Array.from({ length: SENDERS }, () => createSocket("udp4"));
for (const socket of sockets) {
  socket.bind(0, "127.0.0.1").connect(orders.port, "127.0.0.1");
  await once(socket, "connect");
}
const sources = Array.from({ length: AIRCRAFT }, (_, id) => ({ id, sequence: 0 }));
const writer = new DroneWriter();
const faults = new Map<number, number>();
let sent = 0;

// biome-ignore format: a table of values
const report: DroneReport = {
  bootMs: 0, bootCount: 1, isArmed: true, mode: COPTER_MODES.show, systemState: SYSTEM_STATES.active, failedSensors: 0,
  batteryPercent: 80, batteryVoltageV: 12, latitude: 0, longitude: 0, altitudeM: 0, aboveHomeM: 0, northMps: 0,
  eastMps: 0, upMps: CLIMB_MPS, headingDeg: 59, corrections: 20, stage: SHOW_STAGES.performing, color: 0,
  gps: { fix: 6, satellites: 24, hdop: 0.6, vdop: 0.9, horizontalAccuracyM: 0.02, verticalAccuracyM: 0.03 },
  authorisation: AUTHORISATIONS.live, startUnixMs: Date.now() - 60_000, showClockS: 0, hasShow: true, hasOrigin: true,
  hasGeofence: true, isFenceBreached: false, isOffPosition: false,
};

function write(id: number, round: number, timeS: number): void {
  const source = sources[id];
  const firstSequence = source.sequence;
  report.bootMs = Math.round(600_000 + timeS * 1000);
  report.showClockS = 60 + timeS;
  report.latitude = latitudeOf(id);
  report.longitude = longitudeOf(id);
  report.aboveHomeM = heightAtM(round / rateHz);
  report.altitudeM = GROUND_M + report.aboveHomeM;
  report.color = ((id + round) * 0x08_04_18) & 0xff_ff_ff;
  const hasSlowMessages = (round + id) % rateHz === 0;
  if (hasSlowMessages) {
    report.failedSensors = hasFailed(id, timeS, orders) ? SENSORS.compass : 0;
    if (report.failedSensors !== 0 && !faults.has(id)) faults.set(id, machineMs());
    writer.heartbeat(source, report);
    writer.systemStatus(source, report);
  }
  if (orders.profile === "compact") writer.compactShowStatus(source, report);
  else {
    writer.showStatus(source, report);
    writer.globalPosition(source, report);
    if (hasSlowMessages) writer.rawGps(source, report);
  }
  writer.endDatagram();
  sent += (source.sequence - firstSequence) & 0xff;
}

process.send?.({});
await once(process, "message");
const sliceSize = (AIRCRAFT * rateHz) / SLICES_PER_S;
const tookS = await repeatAt(SLICES_PER_S, orders.seconds, (slice) => {
  const [firstId, round] = [(slice * sliceSize) % AIRCRAFT, Math.floor((slice * sliceSize) / AIRCRAFT)];
  for (let id = firstId; id < firstId + sliceSize; id++) write(id, round, slice / SLICES_PER_S);
  for (const [row, datagram] of writer.takeDatagrams().entries()) sockets[(firstId + row) % SENDERS].send(datagram);
});
const lastHeightM = heightAtM(orders.seconds - 1 / rateHz);
process.send?.({ sent, tookS, lastHeightM, faults: [...faults] } satisfies FeedAnswer);
