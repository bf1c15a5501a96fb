// DMX is read in a thread of its own, so that no amount of it holds up a drone's datagram.
import { exposeCalls } from "#runtime/threads/thread.ts";
import type { PublishLevels } from "./level-publisher.ts";
import { DmxListener, type ListenerPlan, type RelayTimecode } from "./listener.ts";

let listener: DmxListener;

export const dmxCalls = exposeCalls({
  start(plan: ListenerPlan, publish: PublishLevels, relayTimecode: RelayTimecode): void {
    listener = new DmxListener(plan, publish, relayTimecode);
  },
  configure: (plan: ListenerPlan) => listener.configure(plan),
  report: () => listener.report(),
});
