// Serves the fleet as Skybrush Server does: five lines a second, each with the aircraft heard since the last.
import { once } from "node:events";
import { FakeSkybrush, flockwaveLine } from "#kit/skybrush.ts";
import { until } from "#kit/until.ts";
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

const RATE_HZ = 2;
const LINES_PER_S = 5;
const STATUSES_PER_LINE = (AIRCRAFT * RATE_HZ) / LINES_PER_S;
const COMPASS_ERROR = 193;

const orders = ordersOfChild<FeedOrders>();
const faults = new Map<number, number>();
const server = await FakeSkybrush.open();
server.answers["UAV-PREFLT"] = ({ ids }) => ({
  result: Object.fromEntries((ids as string[]).map((name) => [name, { result: "pass", items: [] }])),
});

function statusOf(id: number, round: number, timestamp: number, errors: number[]): object {
  const heightMm = heightAtM(round / RATE_HZ) * 1000;
  const position = [latitudeOf(id) * 1e7, longitudeOf(id) * 1e7, GROUND_M * 1000 + heightMm, heightMm].map(Math.round);
  // biome-ignore format: a table of values
  return {
    id: `${id}`, timestamp, mode: "show", errors, battery: [120, 80], gps: [6, 24, 20, 30], position, heading: 590,
    light: ((id + round) * 0x0823) & 0xffff, velocity: [0, 0, -CLIMB_MPS * 1000], rssi: [90], debug: "",
    attitude: null, positionXYZ: null, velocityXYZ: null,
  };
}

function writeLine(line: number): void {
  const status: Record<string, object> = {};
  const newFaults: number[] = [];
  const nowMs = Date.now();
  for (let row = 0; row < STATUSES_PER_LINE; row++) {
    const index = line * STATUSES_PER_LINE + row;
    const id = index % AIRCRAFT;
    const ageMs = Math.round(((1 - row / STATUSES_PER_LINE) * 1000) / LINES_PER_S);
    const isFaulty = hasFailed(id, line / LINES_PER_S, orders);
    if (isFaulty && !faults.has(id)) newFaults.push(id);
    status[id] = statusOf(id, Math.floor(index / AIRCRAFT), nowMs - ageMs, isFaulty ? [COMPASS_ERROR] : []);
  }
  const text = flockwaveLine({ type: "UAV-INF", status });
  for (const id of newFaults) faults.set(id, machineMs());
  server.write(text);
}

process.send?.({ server: { host: "127.0.0.1", port: server.port } });
await once(process, "message");
await until("a client", () => server.clients.size > 0);
const tookS = await repeatAt(LINES_PER_S, orders.seconds, writeLine);
const sent = AIRCRAFT * RATE_HZ * orders.seconds;
const lastHeightM = heightAtM(orders.seconds - 1 / RATE_HZ);
process.send?.({ sent, tookS, lastHeightM, faults: [...faults] } satisfies FeedAnswer);
