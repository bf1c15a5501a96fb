// The thread behind `DemoSwitch`.
import { createDemoShow } from "#engines/demo/demo-show.ts";
import { DEFAULT_SEND_RATE_HZ } from "#engines/sending/defaults.ts";
import { sendShow } from "#engines/sending/send-show.ts";
import { openUdpLink, type UdpLink } from "#runtime/network/udp-link.ts";
import type { Target } from "#runtime/network/udp-target.ts";
import { exposeCalls } from "#runtime/threads/thread.ts";

let link: UdpLink;

export const demoCalls = exposeCalls({
  /** Resolves to the port that the demo will send from. */
  async open(target: Target): Promise<number> {
    link = await openUdpLink(target);
    return link.port;
  },
  /** Sends until the thread is stopped. */
  send: (drones: number) => sendShow(createDemoShow(drones), link, { rateHz: DEFAULT_SEND_RATE_HZ }),
});
