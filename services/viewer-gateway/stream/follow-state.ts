import { problemOf } from "../../../lib/problems/board.ts";
import { DEFAULTS } from "../../../lib/service/options.ts";
import { HEARTBEAT_MS } from "../../../lib/service/peers.ts";
import type { ServiceContext } from "../../../lib/service/service.ts";
import { nowMs } from "../../../lib/time/clock.ts";
import { RosterSchema, type StageStatus, StageStatusSchema, SwarmFrameSchema } from "../../../proto/index.ts";
import type { Broadcast } from "./broadcast.ts";

const STATE_SILENT_MS = 2500;

/** Passes what state publishes on to the stations, and tells them when state cannot. */
export function followState({ bus, every }: ServiceContext, broadcast: Broadcast): void {
  let last: StageStatus | undefined;
  let heardAtMs = nowMs();

  bus.subscribeLatest(SwarmFrameSchema, (frame) => broadcast.frame(frame));
  bus.subscribeLatest(RosterSchema, (roster) => broadcast.notify({ case: "roster", value: roster }));
  bus.subscribeLatest(StageStatusSchema, (status) => {
    last = status;
    heardAtMs = nowMs();
    broadcast.notify({ case: "status", value: status });
  });

  every(HEARTBEAT_MS, () => {
    if (nowMs() - heardAtMs < STATE_SILENT_MS) return;
    const problem = problemOf("serviceDown", { count: 1, params: { services: bus.connected ? "state" : "NATS" } });
    const { heartbeatTimeoutS = DEFAULTS.heartbeatTimeoutS, udpPorts = [] } = last ?? {};
    broadcast.notify({ case: "status", value: { heartbeatTimeoutS, udpPorts, problems: [problem] } });
  });
}
