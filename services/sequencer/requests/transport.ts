import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { transportMessages } from "#contract/messages/transport.ts";
import { limitsCodec } from "#contract/wire/codecs.ts";
import { bytesOf } from "#core/drones/columns.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { Mutex } from "#core/time/mutex.ts";
import {
  ComparedLimitsSchema,
  type Limits,
  OwnershipSchema,
  RehearsalService,
  type SamplePlanRequest,
  TransportService,
  TransportStateSchema,
} from "#proto";
import { HEARTBEAT_MS } from "#runtime/service/peers.ts";
import type { ShowPlayer } from "../playback/show-player.ts";
import { Rehearsals } from "../rehearsal/rehearsals.ts";
import type { Parts } from "./parts.ts";

/** Caps one answer, since computing it blocks playback. */
const SAMPLE_LIMITS = { samples: 256, positions: 200_000 };

/** Publishes the transport, answers its commands, and puts it on `/metrics`. */
export function serveTransport({ bus, peers, metrics, every, transport }: Parts): void {
  const announce = (): void => bus.publish(TransportStateSchema, transport.state());
  transport.onChange(announce);
  peers.onNewcomer(announce);
  every(HEARTBEAT_MS, announce);
  bus.respond(TransportService.method.commandTransport, (command, deadline) => transport.command(command, deadline));
  bus.respond(TransportService.method.samplePlan, (request) => samplePlan(transport.player, request));

  metrics.gauge({ name: "show_time_seconds", help: "The show clock." }, () => transport.clock.read().timeS);
  metrics.counter({ name: "frames_played_total", help: "Frames played from shows." }, () => transport.framesPlayed);
}

/** Answers `SamplePlan` with the player that is on stage. */
async function samplePlan(
  showPlayer: ShowPlayer,
  { cuts, intervalS, first, count }: SamplePlanRequest,
): Promise<{ positionsCm: Uint8Array[] }> {
  if (!(intervalS > 0 && Number.isFinite(intervalS) && count > 0)) {
    throw new RequestFailure(400, transportMessages.planSamplingInvalid({ intervalS, count }));
  }
  // The player reuses its arrays. Yield first, so as not to overwrite a frame between its sampling and publishing.
  await yieldToEventLoop();
  const player = showPlayer.planPlayer(cuts);
  const given = Math.min(count, SAMPLE_LIMITS.samples, Math.floor(SAMPLE_LIMITS.positions / player.ids.length));
  const positionsCm: Uint8Array[] = [];
  for (let index = first; index < first + given; index++) {
    const poses = await player.sample(Math.min(index * intervalS, player.durationS));
    positionsCm.push(bytesOf(poses.positionsCm.slice()));
  }
  return { positionsCm };
}

/** Answers the requests that start and end a rehearsal, and watches its binding. */
export function serveRehearsals(parts: Parts): void {
  const { bus, log } = parts;
  const rehearsals = new Rehearsals(bus, parts);
  const { method } = RehearsalService;
  bus.respond(method.getRehearsal, () => rehearsals.describe());
  bus.respond(method.startRehearsal, (asked, deadline) => rehearsals.start(asked, deadline));
  bus.respond(method.endRehearsal, ({ id }, deadline) => rehearsals.end(id, deadline));
  const logFault = (error: unknown): void => {
    if (!(error instanceof RequestFailure)) log.error({ err: error }, "A rehearsal could not be ended.");
  };
  bus.subscribeLatest(OwnershipSchema, ({ bindings }) => void rehearsals.review(bindings).catch(logFault));
  parts.library.onChange((id) => void rehearsals.reviewShow(id).catch(logFault));
}

/** Publishes the compared show's limits. If they cannot be read it publishes nothing, and safety keeps the last. */
export function publishComparedLimits({ bus, log, peers, every, limits, transport }: Parts): void {
  const mutex = new Mutex();
  let sent: { showId: string; limits: Limits | undefined } | undefined;
  // Wait for crash recovery to load the show, or safety would be sent that there is none.
  void mutex.run(() => transport.settled());

  const emit = (isOutdated: boolean): void =>
    void mutex.run(async () => {
      const showId = transport.limitsShowId ?? "";
      try {
        if (isOutdated || showId !== sent?.showId) {
          sent = undefined;
          sent = { showId, limits: showId ? limitsCodec.toWire(await limits.unplacedOf(showId)) : undefined };
        }
        bus.publish(ComparedLimitsSchema, sent);
      } catch (error) {
        if (!(error instanceof RequestFailure)) log.error({ err: error }, "A show's limits could not be read.");
      }
    });

  transport.onChange(() => (transport.limitsShowId ?? "") !== sent?.showId && emit(false));
  limits.onChange((id) => id === transport.limitsShowId && emit(true));
  peers.onNewcomer(() => emit(false));
  every(HEARTBEAT_MS, () => emit(false));
  emit(false);
}
