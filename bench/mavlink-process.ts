// Writes every datagram beforehand, so that during the run it costs only the sending.
import { once } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import { droneHeader, globalPosition } from "#kit/mavlink.ts";
import { openUdpLink } from "#runtime/network/udp-link.ts";
import { machineMs, ordersOfChild } from "./child.ts";

export interface FleetOrders {
  port: number;
  drones: number;
  rateHz: number;
  rounds: number;
  /** The drones share this many sockets. */
  senders: number;
}

export interface FleetAnswer {
  packets: number;
  tookS: number;
}

/** Drones are not in step with each other, so each round is spread over its period in slices of this many. */
const SLICE_DRONES = 100;

const { port, drones, rateHz, rounds, senders } = ordersOfChild<FleetOrders>();
// In round n every drone is n metres above home, which tells the last round from all others.
const datagrams = Array.from({ length: drones * rounds }, (_, index) => {
  const [id, round] = [index % drones, Math.floor(index / drones)];
  const place = {
    latitude: 47 + (id % 100) * 2e-5,
    longitude: 8 + Math.floor(id / 100) * 3e-5,
    altitudeM: 400 + round,
  };
  return globalPosition({ ...droneHeader(id), sequence: round % 256, ...place, relativeAltitudeM: round });
});
const links = await Promise.all(Array.from({ length: senders }, () => openUdpLink({ host: "127.0.0.1", port })));
process.send?.({});
await once(process, "message");

const startMs = machineMs();
for (let first = 0; first < datagrams.length; first += SLICE_DRONES) {
  const waitMs = startMs + (first * 1000) / (drones * rateHz) - machineMs();
  if (waitMs > 0) await delay(waitMs);
  const slice = datagrams.slice(first, first + SLICE_DRONES);
  await Promise.all(slice.map((datagram, index) => links[((first + index) % drones) % senders].send([datagram])));
}
process.send?.({ packets: datagrams.length, tookS: (machineMs() - startMs) / 1000 } satisfies FleetAnswer);
