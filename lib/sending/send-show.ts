import { setTimeout as delay } from "node:timers/promises";
import { LdlinkWriter } from "../ldlink/writer.ts";
import { nowMs } from "../time/clock.ts";
import type { ShowSource } from "./show-source.ts";
import type { Link } from "./udp-link.ts";

export interface PacingClock {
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
  /** Frame `n` shows the time `startS + n / rateHz`. Skipped frames keep their numbers. */
  beforeLastDatagram?: (frame: number) => void;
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

/** Sends a show as LDLink in real time. Every frame is timed from the first, so lateness never adds up. */
export async function sendShow(show: ShowSource, link: Link, options: SendOptions): Promise<SendTotals> {
  const { rateHz, startS = 0, durationS = Infinity, sync, signal, beforeLastDatagram, clock = systemClock } = options;
  const count = show.ids.length;
  const swarm = { count, ids: show.ids, positionsM: new Float32Array(count * 3), colors: new Uint8Array(count * 4) };
  const writer = new LdlinkWriter();
  const periodMs = 1000 / rateHz;
  const frameCount = Math.max(1, Math.round(durationS * rateHz));
  const totals = { framesSent: 0, framesSkipped: 0 };
  const originMs = clock.nowMs();

  for (let frame = 0; frame < frameCount && !signal?.aborted; ) {
    show.sample((startS + frame / rateHz) % show.durationS, swarm.positionsM, swarm.colors);
    const datagrams = writer.frame(swarm, { sync });
    const last = datagrams.splice(-1);
    const sending = link.send(datagrams);
    beforeLastDatagram?.(frame);
    await Promise.all([sending, link.send(last)]);
    totals.framesSent++;

    const next = frame + 1;
    // Sleeps even when late, so that signals and messages are heard however heavy the show.
    await clock.sleep(Math.max(0, originMs + next * periodMs - clock.nowMs()), signal);
    const nearest = Math.round((clock.nowMs() - originMs) / periodMs);
    frame = Math.min(Math.max(next, nearest), frameCount);
    totals.framesSkipped += frame - next;
  }
  return totals;
}
