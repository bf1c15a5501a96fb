// The thread behind startDemoFeed. It reports its port, waits for the word, and sends until it is terminated.
import { once } from "node:events";
import { parentPort, workerData } from "node:worker_threads";
import { createDemoShow } from "#engines/demo/demo-show.ts";
import { DEFAULT_SEND_RATE_HZ } from "#engines/sending/defaults.ts";
import { sendShow } from "#engines/sending/send-show.ts";
import { openUdpLink } from "#runtime/network/udp-link.ts";
import type { DemoOrder } from "./demo-feed.ts";

if (!parentPort) throw new Error("demo-thread runs only as a worker thread: use startDemoFeed");

const { host, port, drones }: DemoOrder = workerData;
const link = await openUdpLink({ host, port });
parentPort.postMessage(link.port);
await once(parentPort, "message");
await sendShow(createDemoShow(drones), link, { rateHz: DEFAULT_SEND_RATE_HZ });
