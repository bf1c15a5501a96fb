import { once } from "node:events";
import { Worker } from "node:worker_threads";

/** What the demo thread is told to send, and where. */
export interface DemoOrder {
  host: string;
  port: number;
  drones: number;
}

export interface DemoFeedOptions extends DemoOrder {
  /** The feed has failed after starting, and has ended. */
  onError(error: Error): void;
}

export interface DemoFeed {
  /** The port that the demo's datagrams come from, which tells them from a real sender's. */
  port: number;
  stop(): Promise<void>;
}

/** Sends the demo show as real LDLink, from a thread of its own so that it never delays a packet. */
export async function startDemoFeed({ host, port, drones, onError }: DemoFeedOptions): Promise<DemoFeed> {
  const workerData: DemoOrder = { host, port, drones };
  const thread = new Worker(new URL("./demo-thread.js", import.meta.url), { workerData });
  const [sourcePort] = await once(thread, "message");
  thread.on("error", onError);
  // The caller must learn the port before the first packet arrives, or it would take the demo for a real sender.
  setImmediate(() => thread.postMessage("go"));
  return {
    port: sourcePort,
    stop: async () => {
      await thread.terminate();
    },
  };
}
