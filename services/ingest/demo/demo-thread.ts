// The thread behind `DemoSwitch`.
import { createDemoShow, type DemoShow } from "#engines/demo/demo-show.ts";
import { DEFAULT_SEND_RATE_HZ } from "#engines/sending/defaults.ts";
import { sendShow } from "#engines/sending/send-show.ts";
import { openUdpLink, type UdpLink } from "#runtime/network/udp-link.ts";
import type { Target } from "#runtime/network/udp-target.ts";
import { exposeCalls } from "#runtime/threads/thread.ts";

let link: UdpLink;
let show: DemoShow;

export const demoCalls = exposeCalls({
  /** Resolves to the port that the demo will send from. */
  async open(target: Target): Promise<number> {
    link = await openUdpLink(target);
    return link.port;
  },
  plan(drones: number): void {
    show = createDemoShow(drones);
  },
  /** Sends until the thread is stopped. */
  send: () => sendShow(show, link, { rateHz: DEFAULT_SEND_RATE_HZ }),
});
