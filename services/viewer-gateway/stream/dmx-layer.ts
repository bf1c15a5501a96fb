import { type DmxLevels, dmxChange, NO_DMX } from "#contract/stream/dmx-levels.ts";
import { encodeMessage, type SendPass } from "./messages.ts";
import type { Station } from "./station.ts";

/** The desks' levels, for the stations that ask. Each gets what has changed since its last, however many it skipped. */
export class DmxLayer {
  #levels = NO_DMX;
  /** By the levels that they start from, so that stations in step share one. */
  readonly #messages = new Map<DmxLevels, Uint8Array>();

  show(levels: DmxLevels): void {
    this.#levels = levels;
    this.#messages.clear();
  }

  catchUp(station: Station, pass: SendPass): void {
    if (station.dmxSent === this.#levels || !station.canTakeDmx(pass.timeMs)) return;
    const before = station.dmxSent ?? NO_DMX;
    const message =
      this.#messages.get(before) ?? encodeMessage({ body: { case: "dmx", value: dmxChange(before, this.#levels) } });
    this.#messages.set(before, message);
    station.sendDmx(this.#levels, pass.withTime(message), pass.timeMs);
  }
}
