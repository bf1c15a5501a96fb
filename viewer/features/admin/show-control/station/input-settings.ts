import { signal } from "@preact/signals";
import { StoredEntry } from "#session/settings/stored-entry.ts";

export const MOST_DELAY_MS = 500;

interface Values {
  deviceId: string | undefined;
  /** From 0. */
  channel: number;
  /** What the browser cannot know of: a mixer, a network audio link, a converter. */
  delayMs: number;
}

/** This browser's choices for one kind of input. */
export class InputSettings {
  readonly current = signal<Values>({ deviceId: undefined, channel: 0, delayMs: 0 });
  readonly #entry: StoredEntry;

  constructor(input: string) {
    this.#entry = new StoredEntry(`swarmstage.timecodeInput.${input}`);
    const { deviceId, channel, delayMs } = this.#entry.readFields() ?? {};
    this.current.value = {
      deviceId: typeof deviceId === "string" ? deviceId : undefined,
      channel: typeof channel === "number" && Number.isInteger(channel) && channel > 0 ? channel : 0,
      delayMs: typeof delayMs === "number" && Math.abs(delayMs) <= MOST_DELAY_MS ? delayMs : 0,
    };
  }

  change(change: Partial<Values>): void {
    this.current.value = { ...this.current.value, ...change };
    this.#entry.writeFields(this.current.value);
  }
}
