import { z } from "zod";
import { type FlightEvent, flightEvent } from "#contract/api/event-schemas.ts";
import { eventMessages } from "#contract/messages/events.ts";
import { TEXT_SEVERITIES } from "#contract/telemetry/texts.ts";
import { formatIdRanges } from "#core/drones/id-ranges.ts";
import { BLOCK_NAMES, type Block } from "./blocks.ts";

/** The same event of several drones within this time is one event. */
const MERGE_MS = 250;
/** Of each kind in a block. Mild messages count apart, so that chatter never crowds out a warning. */
const MOST = { usual: 1000, mild: 250 };

/** `code` and `params` are as `describeEvent` reads them. */
export interface NewEvent extends Pick<FlightEvent, "kind" | "code" | "params"> {
  /** `info` if unset. */
  severity?: FlightEvent["severity"];
  droneIds?: Iterable<number>;
}

/** `droneIds` is like `1,5-9`. */
export const storedEvents = z.array(
  flightEvent
    .pick({ timeS: true, kind: true, code: true, params: true, severity: true })
    .extend({ droneIds: z.string() }),
);
export type StoredEvent = z.infer<typeof storedEvents>[number];

interface Held extends Omit<StoredEvent, "timeS" | "droneIds"> {
  atMs: number;
  ids: Set<number>;
}

/** Gathers events for the next block, in bounded memory. */
export class EventLog {
  #held: Held[] = [];
  /** The latest of each wording. */
  readonly #latest = new Map<string, Held>();
  readonly #quotas = new Map<string, { left: number; leftOut?: Held }>();

  add(atMs: number, { kind, code, params, severity = "info", droneIds = [] }: NewEvent): void {
    const ids = [...droneIds];
    const wording = JSON.stringify([kind, code, params, severity]);
    const same = this.#latest.get(wording);
    if (same && Math.abs(atMs - same.atMs) <= MERGE_MS && ids.length === 1 && !same.ids.has(ids[0])) {
      same.ids.add(ids[0]);
      return;
    }
    const isMild = kind === "message" && TEXT_SEVERITIES.indexOf(severity) > TEXT_SEVERITIES.indexOf("warning");
    const name = kind === "message" && !isMild ? severity : kind;
    const quota = this.#quotas.get(name) ?? { left: isMild ? MOST.mild : MOST.usual };
    this.#quotas.set(name, quota);
    if (quota.left-- > 0) {
      this.#latest.set(wording, this.#hold({ atMs, kind, code, params, severity, ids: new Set(ids) }));
      return;
    }
    const { detail: _, ...note } = eventMessages.eventsLeftOut({ count: -quota.left });
    quota.leftOut ??= this.#hold({ atMs, kind, ...note, severity, ids: new Set() });
    quota.leftOut.params = note.params;
    for (const id of ids) quota.leftOut.ids.add(id);
  }

  /** `firstNs` is the log time of time 0, which is also given to whatever came before it. */
  take(firstNs: bigint): Block[] {
    if (this.#held.length === 0) return [];
    const firstMs = Number(firstNs / 1000n) / 1000;
    const events = this.#held
      .sort((a, b) => a.atMs - b.atMs)
      .map(({ atMs, ids, ...event }) => ({
        timeS: Math.max(0, Math.ceil(atMs - firstMs)) / 1000,
        ...event,
        droneIds: formatIdRanges(Uint16Array.from(ids).sort()),
      }));
    this.#held = [];
    this.#latest.clear();
    this.#quotas.clear();
    const logTime = firstNs + BigInt(Math.round(events[0].timeS * 1000)) * 1_000_000n;
    return [{ name: BLOCK_NAMES.events, logTime, data: new TextEncoder().encode(JSON.stringify(events)) }];
  }

  #hold(event: Held): Held {
    this.#held.push(event);
    return event;
  }
}
