import { setTimeout as delay } from "node:timers/promises";
import { connect, type Stage } from "#client/index.ts";
import { benchShow } from "#engines/demo/bench-show.ts";
import { until } from "#kit/until.ts";
import { startChild } from "../child.ts";
import { markAt } from "../pipeline/marks.ts";
import type { SenderOrders } from "./sender-process.ts";

/** How long after it was sent a frame still counts as delivered. */
const GRACE_MS = 500;
const MARKS = 2 ** 16;

/** A show that is sent without end, and one station that decodes it. */
export interface SteadyLoad {
  station: Stage;
  /** The percentage of the frames sent during `work` that the station got. */
  deliveredDuring(work: () => Promise<unknown>): Promise<number>;
  /** Resolves once the station has a frame that was sent after this call. */
  untilLive(): Promise<void>;
  stop(): Promise<unknown>;
}

export async function startSteadyLoad(url: string, orders: SenderOrders): Promise<SteadyLoad> {
  const station = await connect(url);
  const sender = startChild<number>(new URL("./sender-process.js", import.meta.url), orders);
  let sent = await sender.next();
  const framesSent = async (): Promise<number> => {
    sender.tell();
    sent = await sender.next();
    return sent;
  };

  const [markedId] = benchShow(orders).ids;
  let latest = -1;
  let delivered: number[] | undefined;
  station.on("frame", ({ count, colors }) => {
    if (count !== orders.drones) return;
    // A mark wraps round, so it is read as the nearest number to the last one known.
    const known = Math.max(latest, sent);
    const number = known + ((markAt(colors, markedId) - (known % MARKS) + MARKS * 1.5) % MARKS) - MARKS / 2;
    if (number <= latest) return;
    latest = number;
    delivered?.push(number);
  });

  return {
    station,
    async deliveredDuring(work) {
      const numbers: number[] = [];
      delivered = numbers;
      const first = await framesSent();
      await work();
      const end = await framesSent();
      await delay(GRACE_MS);
      delivered = undefined;
      return (100 * numbers.filter((number) => number >= first && number < end).length) / (end - first);
    },
    async untilLive() {
      const first = await framesSent();
      await until("a fresh frame", () => latest >= first);
    },
    stop() {
      station.close();
      return sender.stop();
    },
  };
}
