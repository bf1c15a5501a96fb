import type { Component } from "./components.ts";
import type { MavlinkFrame } from "./frame.ts";

/** A heartbeat comes once a second, and a few may be lost. */
const WAIT_MS = 10_000;
const MOST = { components: 1024, framesEach: 16 };

interface HeldFrame extends Pick<MavlinkFrame, "payload" | "sequence"> {
  atMs: number;
}

const NONE: readonly HeldFrame[] = [];

/** Keeps STATUSTEXT from a component until it is known to be an aircraft, since one that boots speaks first. */
export class EarlyTexts {
  readonly #held = new Map<Component, HeldFrame[]>();

  hold(component: Component, { payload, sequence }: MavlinkFrame, atMs: number): void {
    const frames = this.#held.get(component) ?? [];
    // The reader uses the frame's bytes again.
    const bytes = new Uint8Array(payload.buffer, payload.byteOffset, payload.byteLength).slice();
    frames.push({ payload: new DataView(bytes.buffer), sequence, atMs });
    this.#held.set(component, frames.slice(-MOST.framesEach));
    const [oldest] = this.#held.keys();
    if (this.#held.size > MOST.components) this.#held.delete(oldest);
  }

  take(component: Component, nowMs: number): readonly HeldFrame[] {
    const frames = this.#held.get(component);
    this.#held.delete(component);
    return frames?.filter(({ atMs }) => nowMs - atMs <= WAIT_MS) ?? NONE;
  }
}
