// What the services publish, passed on to the stations.

import { equals } from "@bufbuild/protobuf";
import { DEFAULTS } from "#contract/limits/service-defaults.ts";
import { progressOf, withProgress } from "#contract/stream/library-progress.ts";
import { bytesOf, columnOf } from "#core/drones/columns.ts";
import { nowMs } from "#core/time/clock.ts";
import { RemoteClock } from "#core/time/remote-clock.ts";
import { PlanFeed } from "#model/shows/plan-feed.ts";
import { tilesetOriginOf } from "#model/site/tileset-origin.ts";
import {
  ComparisonSchema,
  FleetHealthSchema,
  LimitsInForceSchema,
  LiveLimitsSchema,
  OwnershipSchema,
  PlayState,
  ProgrammeSchema,
  RosterSchema,
  SafetyStatusSchema,
  type ShowList,
  ShowListSchema,
  type StageStatus,
  StageStatusSchema,
  SwarmFrameSchema,
  TransportStateSchema,
  VenueStateSchema,
} from "#proto";
import { HEARTBEAT_MS, SILENCE_MS } from "#runtime/service/peers.ts";
import type { ServiceContext } from "#runtime/service/service.ts";
import type { AccessControl } from "../access/access-control.ts";
import type { ContentPolicy } from "../http/content-policy.ts";
import type { Broadcast } from "./broadcast.ts";
import type { Ticker } from "./ticker.ts";

/** Many stations joining block the thread for a frame or two, so a few frames are queued, unless they are large. */
const CATCH_UP = { keep: 3, keepBytes: 1_000_000 };

/** Passes what state publishes on to the stations, and tells them when state cannot. */
export function followState({ bus, every, problems }: ServiceContext, broadcast: Broadcast): void {
  let last: StageStatus | undefined;
  let heardAtMs = nowMs();

  bus.subscribeLatest(SwarmFrameSchema, (frame) => broadcast.frame(frame), CATCH_UP);
  bus.subscribeLatest(RosterSchema, (roster) => {
    // In whole seconds, or jitter in the offset would send a large roster again.
    const offsetMs = 1000 * Math.round(broadcast.stateOffsetMs / 1000);
    const lostHeardAtMs = bytesOf(columnOf(Float64Array, roster.lostHeardAtMs).map((atMs) => atMs + offsetMs));
    broadcast.notify({ case: "roster", value: { ...roster, lostHeardAtMs } });
  });
  bus.subscribeLatest(FleetHealthSchema, (health) => broadcast.notify({ case: "health", value: health }));
  bus.subscribeLatest(OwnershipSchema, (ownership) => broadcast.notify({ case: "ownership", value: ownership }));
  bus.subscribeLatest(StageStatusSchema, (status) => {
    last = status;
    heardAtMs = nowMs();
    problems.report("serviceDown", undefined);
    broadcast.notify({ case: "status", value: status });
  });

  problems.onChange(() => {
    if (problems.list().some(({ code }) => code === "serviceDown")) tellSilence();
  });
  every(HEARTBEAT_MS, () => {
    if (nowMs() - heardAtMs < SILENCE_MS) return;
    problems.report("serviceDown", { count: 1, params: { services: bus.connected ? "state" : "NATS" } });
    tellSilence();
  });

  function tellSilence(): void {
    const { heartbeatTimeoutS, smoothing } = last ?? DEFAULTS;
    const { udpPorts, anchor, expectedIds } = last ?? {};
    const value = { heartbeatTimeoutS, smoothing, udpPorts, anchor, expectedIds, problems: problems.list() };
    broadcast.notify({ case: "status", value });
    broadcast.notify({ case: "health", value: { isSilent: true } });
  }
}

/** Passes the library, the show clock and the plan on to the stations. */
export function followSequencer({ bus, every }: ServiceContext, broadcast: Broadcast, ticker: Ticker): void {
  const plans = new PlanFeed({ bus, every }, (plan) => broadcast.plan(plan));
  ticker.add(() => plans.need(broadcast.planNeed));

  const clock = new RemoteClock();
  let sent: ShowList | undefined;
  bus.subscribeLatest(ShowListSchema, (list) => {
    const progress = progressOf(list);
    if (!sent || !equals(ShowListSchema, withProgress(sent, progress), list)) {
      sent = list;
      broadcast.notify({ case: "shows", value: list });
    }
    if (progress.recordings.length + progress.jobs.length > 0)
      broadcast.notify({ case: "libraryProgress", value: progress });
  });
  bus.subscribeLatest(TransportStateSchema, (transport) => {
    clock.observe(transport.sentAtMs, nowMs());
    // A clock that is not running has no timestamp, and so is not sent again until it changes.
    const { state, countdownS, fleetStart } = transport;
    const isRunning = state === PlayState.PLAYING || (countdownS ?? fleetStart?.clockS) !== undefined;
    const sentAtMs = isRunning ? transport.sentAtMs + clock.offsetMs : 0;
    broadcast.notify({ case: "transport", value: { ...transport, sentAtMs } });
  });
}

/** Passes what safety publishes on to the stations, and withdraws its verdicts when it falls silent. */
export function followSafety({ bus, every }: ServiceContext, broadcast: Broadcast): void {
  let statusAtMs = nowMs();
  let limitsShowId = "";
  let compared: { atMs: number; maxDeviationM: number } | undefined;

  bus.subscribeLatest(LiveLimitsSchema, (limits) => broadcast.notify({ case: "limits", value: limits }));
  bus.subscribeLatest(LimitsInForceSchema, ({ showId }) => {
    limitsShowId = showId;
  });
  bus.subscribeLatest(SafetyStatusSchema, (status) => {
    statusAtMs = nowMs();
    broadcast.notify({ case: "safety", value: { ...status, limitsShowId } });
  });
  bus.subscribeLatest(ComparisonSchema, (comparison) => {
    compared = { atMs: nowMs(), maxDeviationM: comparison.maxDeviationM };
    broadcast.notify({ case: "comparison", value: comparison });
  });

  every(HEARTBEAT_MS, () => {
    if (nowMs() - statusAtMs > SILENCE_MS) broadcast.notify({ case: "safety", value: { isSilent: true } });
    if (compared && nowMs() - compared.atMs > SILENCE_MS) {
      broadcast.notify({ case: "comparison", value: { maxDeviationM: compared.maxDeviationM } });
    }
  });
}

/** Passes the venue on to the stations, and lets them reach its tileset. */
export function followVenue({ bus }: ServiceContext, broadcast: Broadcast, policy: ContentPolicy): void {
  bus.subscribeLatest(VenueStateSchema, (state) => {
    policy.tilesetOrigin = tilesetOriginOf(state.venue?.tileset?.url);
    broadcast.notify({ case: "venue", value: state });
  });
}

export function followProgramme({ bus }: ServiceContext, broadcast: Broadcast): void {
  bus.subscribeLatest(ProgrammeSchema, (programme) => broadcast.programme(programme));
}

/** Tells the stations of the hold and the lock, as this gateway enforces them. */
export function followCommand({ every }: ServiceContext, access: AccessControl, broadcast: Broadcast): void {
  const send = (): void => {
    const { askers, lock } = access.cache.command ?? {};
    broadcast.notify({ case: "command", value: { hold: access.presence.hold, askers, lock } });
  };
  access.cache.onTake(send);
  every(HEARTBEAT_MS, send);
  send();
}
