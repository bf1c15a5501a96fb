// Sends the benchmark show until it is stopped, and says how many frames have gone when asked.

import { benchShow } from "#engines/demo/bench-show.ts";
import { sendShow } from "#engines/sending/send-show.ts";
import type { ShowSource } from "#engines/sending/show-source.ts";
import { openUdpLink } from "#runtime/network/udp-link.ts";
import { ordersOfChild } from "../child.ts";
import { markFrame, RATE_HZ } from "../pipeline/marks.ts";

export interface SenderOrders {
  port: number;
  drones: number;
}

const { port, drones } = ordersOfChild<SenderOrders>();
const show = benchShow({ drones });
let frames = 0;
const marked: ShowSource = {
  ...show,
  sample(timeS, positionsM, colors) {
    show.sample(timeS, positionsM, colors);
    markFrame(colors, frames++);
  },
};
process.on("message", () => process.send?.(frames));
process.send?.(frames);
await sendShow(marked, await openUdpLink({ host: "127.0.0.1", port }), { rateHz: RATE_HZ });
