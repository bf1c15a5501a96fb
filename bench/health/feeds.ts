import type { Profile } from "#engines/training/defaults.ts";
import type { Target } from "#runtime/network/udp-target.ts";
import { type Child, startChild } from "../child.ts";
import type { FeedAnswer, FeedOrders } from "./fleet.ts";
import type { MavlinkOrders } from "./mavlink-process.ts";

export interface Feed {
  title: string;
  unit: "messages" | "statuses";
  baseline: string;
  /** The child sends once it is told to: to `udpPort`, or to whoever connects to its `server`. */
  start(orders: FeedOrders, udpPort: number): Promise<{ child: Child<FeedAnswer>; server?: Target }>;
}

async function startFeed(file: string, orders: FeedOrders | MavlinkOrders): ReturnType<Feed["start"]> {
  const child = startChild<FeedAnswer & { server?: Target }>(new URL(file, import.meta.url), orders);
  return { child, ...(await child.next()) };
}

export function mavlinkFeed(profile: Profile): Feed {
  return {
    title: `by MAVLink, in the ${profile} profile`,
    unit: "messages",
    baseline: "only receiving the datagrams",
    start: (orders, port) => startFeed("./mavlink-process.js", { ...orders, port, profile }),
  };
}

export const SKYBRUSH_FEED: Feed = {
  title: "from a Skybrush Server, at 2 Hz",
  unit: "statuses",
  baseline: "only parsing the lines",
  start: (orders) => startFeed("./skybrush-process.js", orders),
};
