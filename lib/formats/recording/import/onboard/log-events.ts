import { eventMessages } from "#contract/messages/events.ts";
import type { LogMessage } from "#formats/onboard-logs/log/onboard-log.ts";
import type { NewEvent } from "../../event-log.ts";
import type { AircraftBoot } from "./aircraft-ids.ts";

/** The boots' messages on the recording's clock, by time. */
export function eventsOf(boots: AircraftBoot[]): Array<NewEvent & { timeMs: number }> {
  const events = boots.flatMap(({ id, shiftMs, messages }) => {
    const firstMode = messages.find(({ kind }) => kind === "mode");
    // A recording makes its own event of each change of mode, but knows no reason for it.
    const isNews = (one: LogMessage) => one.kind !== "mode" || one === firstMode || one.coded?.params.reason;
    return messages.filter(isNews).map((message) => {
      const { code, params } = message.coded ?? eventMessages.aircraftSaid({ text: message.text });
      const kind = message === firstMode ? ("mode" as const) : ("message" as const);
      return { timeMs: message.timeMs + shiftMs, kind, code, params, severity: message.severity, droneIds: [id] };
    });
  });
  return events.sort((a, b) => a.timeMs - b.timeMs);
}
