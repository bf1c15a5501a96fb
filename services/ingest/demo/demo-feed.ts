import type { Target } from "#runtime/network/udp-target.ts";
import { Thread } from "#runtime/threads/thread.ts";
import type { demoCalls } from "./demo-thread.ts";

export interface DemoFeed {
  /** The port that the demo's datagrams come from, which tells them from a real sender's. */
  port: number;
  stop(): Promise<void>;
}

const STOPPED = Symbol("stopped");

/** Sends the demo show as real LDLink, from a thread of its own so that it never delays a packet. */
export async function startDemoFeed(
  target: Target,
  drones: number,
  onError: (error: unknown) => void,
): Promise<DemoFeed> {
  const thread = new Thread<typeof demoCalls>(new URL("./demo-thread.js", import.meta.url));
  const port = await thread.call("open", target).catch(async (error: unknown) => {
    await thread.stop();
    throw error;
  });
  // The caller must learn the port before the first packet arrives, or it would take the demo for a real sender.
  setImmediate(() => thread.call("send", drones).catch((error: unknown) => error === STOPPED || onError(error)));
  return { port, stop: () => thread.stop(STOPPED) };
}
