import { setTimeout as delay } from "node:timers/promises";
import { nowMs } from "#core/time/clock.ts";
import { LdlinkWriter, type SwarmColumns } from "#formats/ldlink/writer.ts";
import type { Link } from "#runtime/network/udp-link.ts";
import type { ShowSource } from "./show-source.ts";

interface PacingClock {
  nowMs(): number;
  /** Resolves early when the signal aborts. */
  sleep(durationMs: number, signal?: AbortSignal): Promise<void>;
}

export interface SendOptions {
  rateHz: number;
  /** The show time of frame 0. */
  startS?: number;
  /** How long to send for. Unless given, the show loops until the signal aborts. */
  durationS?: number;
  /** Whether a Sync closes each frame. It does unless this is false. */
  sync?: boolean;
  signal?: AbortSignal;
  clock?: PacingClock;
}

export interface SendTotals {
  framesSent: number;
  /** Frames whose time had passed before they could be sent. */
  framesSkipped: number;
}

export const systemClock: PacingClock = {
  nowMs,
  sleep: (durationMs, signal) =>
    delay(Math.ceil(durationMs), undefined, { signal }).catch((error: unknown) => {
      if (!signal?.aborted) throw error;
    }),
};

export interface Frames {
  frameCount: number;
  swarmAt(frame: number): SwarmColumns | Promise<SwarmColumns>;
  /** Whether the last frame is sent however late it is. */
  keepsLast?: boolean;
}

/** Sends a show as LDLink in real time, in a loop. */
export function sendShow(show: ShowSource, link: Link, options: SendOptions): Promise<SendTotals> {
  const { rateHz, startS = 0, durationS = Infinity } = options;
  const count = show.ids.length;
  const swarm = { count, ids: show.ids, positionsM: new Float32Array(count * 3), colors: new Uint8Array(count * 4) };
  function swarmAt(frame: number): SwarmColumns {
    show.sample((startS + frame / rateHz) % show.durationS, swarm.positionsM, swarm.colors);
    return swarm;
  }
  return sendFrames({ frameCount: Math.max(1, Math.round(durationS * rateHz)), swarmAt }, link, options);
}

/** Every frame is timed from the first, so lateness never adds up. */
export async function sendFrames(frames: Frames, link: Link, options: SendOptions): Promise<SendTotals> {
  const { frameCount, swarmAt, keepsLast } = frames;
  const { rateHz, sync, signal, clock = systemClock } = options;
  const writer = new LdlinkWriter();
  const periodMs = 1000 / rateHz;
  const totals = { framesSent: 0, framesSkipped: 0 };
  const originMs = clock.nowMs();

  for (let frame = 0; frame < frameCount && !signal?.aborted; ) {
    await link.send(writer.frame(await swarmAt(frame), { sync }));
    totals.framesSent++;

    const next = frame + 1;
    // Sleeps even when late, so that signals and messages are heard however heavy the show.
    await clock.sleep(Math.max(0, originMs + next * periodMs - clock.nowMs()), signal);
    const nearest = Math.round((clock.nowMs() - originMs) / periodMs);
    frame = Math.max(next, Math.min(nearest, keepsLast ? frameCount - 1 : frameCount));
    totals.framesSkipped += frame - next;
  }
  return totals;
}
