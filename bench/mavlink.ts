import { setTimeout as delay } from "node:timers/promises";
import { startStage } from "#kit/stage.ts";
import { startChild } from "./child.ts";
import type { FleetAnswer, FleetOrders } from "./mavlink-process.ts";
import { atLeast, atMost, type Benchmark, noted } from "./report.ts";

/** Far more senders than ingest lists, yet within the usual limit of 1,024 open files. */
const FLEET = { drones: 5000, rateHz: 5, rounds: 50, senders: 500 };
/** For the last batch and ingest's report of it to reach state. */
const SETTLE_MS = 1000;

export const mavlinkFleet: Benchmark = async function* () {
  const { drones, rateHz, rounds, senders } = FLEET;
  const stage = await startStage({ bus: "nats" });
  const orders: FleetOrders = { ...FLEET, port: stage.udpPort };
  const fleet = startChild<FleetAnswer>(new URL("./mavlink-process.js", import.meta.url), orders);
  try {
    await fleet.next();
    fleet.tell();
    const { packets, tookS } = await fleet.next();
    const { averageLatencyMs } = await stage.api.getStats();
    await delay(SETTLE_MS);
    const stats = await stage.api.getStats();
    const shown = (await stage.api.getDrones({ limit: drones })).drones;
    const upToDate = shown.filter(({ gps }) => gps?.relativeAltitudeM === rounds - 1).length;
    yield {
      title: `${drones.toLocaleString("en")} MAVLink drones at ${rateHz} Hz, a datagram each, from ${senders} ports, over NATS`,
      figures: [
        atLeast("datagrams a second", packets / tookS, 0.99 * drones * rateHz, "", 0),
        atMost("packets lost", packets - stats.packets, 0, "", 0),
        atMost("loss and errors reported", (stats.lostPacketCount ?? 0) + stats.parseErrors, 0, "", 0),
        atLeast("drones at their last position", upToDate, drones, "", 0),
        noted("mean latency from ingest to state", averageLatencyMs ?? Number.NaN, " ms", 1),
      ],
    };
  } finally {
    await fleet.stop();
    await stage.stop();
  }
};
