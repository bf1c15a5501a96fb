// Measures a time across a restart of the program, during which the wall clock may have been set.
import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { uptime } from "node:os";
import { z } from "zod";
import { nowMs } from "./clock.ts";

/** `atMs` is when the machine started, by the wall clock of the moment. It moves by exactly what that clock is set by. */
const boot = z.object({ atMs: z.number(), id: z.string().optional() });
/** A reading of `nowMs`, which means something only to whoever has heard that clock. */
const clock = z.object({ id: z.string(), atMs: z.number() });
export const timeStamp = z.object({ savedAtMs: z.number(), boot: boot.optional(), clock: clock.optional() });
export type TimeStamp = z.infer<typeof timeStamp>;

/** Names this thread's `nowMs`. */
export const CLOCK_ID = randomUUID();
const BOOT_ID = readBootId();

export function stampNow(): TimeStamp {
  const savedAtMs = Date.now();
  const clock = { id: CLOCK_ID, atMs: nowMs() };
  return { savedAtMs, clock, boot: { atMs: savedAtMs - uptime() * 1000, id: BOOT_ID } };
}

/** By the machine's uptime. After a reboot only the wall clock can tell, and the result may then be negative. */
export function msSince(then: TimeStamp, now = stampNow()): number {
  const wallMs = now.savedAtMs - then.savedAtMs;
  if (!then.boot || !now.boot) return wallMs;
  const uptimeMs = wallMs - (now.boot.atMs - then.boot.atMs);
  const isSameBoot = now.boot.id ? now.boot.id === then.boot.id : now.boot.atMs < then.savedAtMs && uptimeMs >= 0;
  return isSameBoot ? Math.max(0, uptimeMs) : wallMs;
}

/** Only Linux has one. */
function readBootId(): string | undefined {
  try {
    return readFileSync("/proc/sys/kernel/random/boot_id", "latin1").trim();
  } catch {
    return undefined;
  }
}
