import { DEFAULTS } from "#contract/limits/service-defaults.ts";
import { problemOf } from "#contract/problems/board.ts";
import { fieldNamed } from "#contract/telemetry/fields.ts";
import { bytesOf, columnOf } from "#core/drones/columns.ts";
import { nowMs } from "#core/time/clock.ts";
import { OwnershipSchema, RosterSchema, type StageStatus, StageStatusSchema, SwarmFrameSchema } from "#proto";
import { HEARTBEAT_MS, SILENCE_MS } from "#runtime/service/peers.ts";
import type { ServiceContext } from "#runtime/service/service.ts";
import type { Broadcast } from "./broadcast.ts";

/** Many stations joining block the thread for a frame or two, so a few frames are queued, unless they are large. */
const CATCH_UP = { keep: 3, keepBytes: 1_000_000 };

/** Passes what state publishes on to the stations, and tells them when state cannot. */
export function followState({ bus, every }: ServiceContext, broadcast: Broadcast): void {
  let last: StageStatus | undefined;
  let heardAtMs = nowMs();

  bus.subscribeLatest(SwarmFrameSchema, (frame) => broadcast.frame(frame), CATCH_UP);
  bus.subscribeLatest(RosterSchema, (roster) => {
    // In whole seconds, or jitter in the offset would send a large roster again.
    const offsetMs = 1000 * Math.round(broadcast.stateOffsetMs / 1000);
    const lostHeardAtMs = bytesOf(columnOf(Float64Array, roster.lostHeardAtMs).map((atMs) => atMs + offsetMs));
    // A field that changes all the time, such as a voltage, would have the whole roster sent every second.
    const telemetry = roster.telemetry.filter(({ name }) => fieldNamed(name)?.heading);
    broadcast.notify({ case: "roster", value: { ...roster, lostHeardAtMs, telemetry } });
  });
  bus.subscribeLatest(OwnershipSchema, (ownership) => broadcast.notify({ case: "ownership", value: ownership }));
  bus.subscribeLatest(StageStatusSchema, (status) => {
    last = status;
    heardAtMs = nowMs();
    broadcast.notify({ case: "status", value: status });
  });

  every(HEARTBEAT_MS, () => {
    if (nowMs() - heardAtMs < SILENCE_MS) return;
    const problem = problemOf("serviceDown", { count: 1, params: { services: bus.connected ? "state" : "NATS" } });
    const {
      heartbeatTimeoutS = DEFAULTS.heartbeatTimeoutS,
      smoothing = DEFAULTS.smoothing,
      udpPorts,
      anchor,
      expectedIds,
    } = last ?? {};
    broadcast.notify({
      case: "status",
      value: { heartbeatTimeoutS, smoothing, udpPorts, anchor, expectedIds, problems: [problem] },
    });
  });
}
