import { eventMessages } from "#contract/messages/events.ts";
import type { AircraftUpdate } from "#contract/telemetry/aircraft-update.ts";
import { TELEMETRY, UNKNOWN_BYTE } from "#contract/telemetry/fields.ts";
import { jsonValueOf } from "#contract/telemetry/json.ts";
import { textSeverityOf } from "#contract/telemetry/texts.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import type { NewEvent } from "./event-log.ts";

/** Finds the events in the aircraft's updates: their messages, and each change from one known mode to another. */
export class AircraftEvents {
  readonly #modes = new Uint8Array(MAX_DRONES).fill(UNKNOWN_BYTE);

  *of({ changes, texts = [], snapshot }: AircraftUpdate): Generator<NewEvent> {
    if (changes?.flightMode) yield* this.#modeChanges(changes.flightMode.ids, changes.flightMode.values);
    for (const { id, severity, text } of texts) {
      const message = eventMessages.aircraftSaid({ text });
      yield { kind: "message", ...message, severity: textSeverityOf(severity), droneIds: [id] };
    }
    if (snapshot?.telemetry.flightMode) yield* this.#modeChanges(snapshot.ids, snapshot.telemetry.flightMode);
  }

  *#modeChanges(ids: Uint16Array, modes: ArrayLike<number>): Generator<NewEvent> {
    for (let row = 0; row < ids.length; row++) {
      const before = this.#modes[ids[row]];
      if (modes[row] === before || modes[row] === UNKNOWN_BYTE) continue;
      this.#modes[ids[row]] = modes[row];
      if (before === UNKNOWN_BYTE) continue;
      const [from, to] = [before, modes[row]].map((mode) => String(jsonValueOf(TELEMETRY.flightMode, mode)));
      yield { kind: "mode", ...eventMessages.modeChanged({ from, to }), droneIds: [ids[row]] };
    }
  }
}
