import { columnOf, sameElements } from "#core/drones/columns.ts";
import { swarmColumnsOf } from "#core/drones/swarm-columns.ts";
import type { Offer, SwarmFrame } from "#proto";
import { subscribeToLiveFrames } from "#runtime/backend/live-frames.ts";
import type { Bus } from "#runtime/bus/bus.ts";

interface Held {
  ids: Uint16Array;
  positionsCm: Float32Array;
}

/** Drones bound to the sequencer by hand. Each hovers where it was handed over, or else where it is first seen. */
export class HeldDrones {
  readonly byBinding = new Map<string, Held>();
  readonly #bus: Bus;
  #stopWatching: (() => void) | undefined;

  constructor(bus: Bus) {
    this.#bus = bus;
  }

  /** A binding that is offered again after state restarts keeps its positions. */
  hold({ bindingId, ids, positionsCm }: Offer): void {
    const offered = { ids: columnOf(Uint16Array, ids), positionsCm: columnOf(Float32Array, positionsCm) };
    const known = this.byBinding.get(bindingId);
    this.byBinding.set(bindingId, known && sameElements(known.ids, offered.ids) ? known : offered);
    this.#stopWatching ??= subscribeToLiveFrames(this.#bus, (frame) => this.#placeUnseen(frame));
  }

  #placeUnseen(frame: SwarmFrame): void {
    const live = swarmColumnsOf(frame);
    let isWaiting = false;
    for (const { ids, positionsCm } of this.byBinding.values()) {
      for (let row = 0, liveRow = 0; row < ids.length; row++) {
        if (!Number.isNaN(positionsCm[row * 3])) continue;
        while (live.ids[liveRow] < ids[row]) liveRow++;
        if (live.ids[liveRow] === ids[row])
          positionsCm.set(live.positionsCm.subarray(liveRow * 3, liveRow * 3 + 3), row * 3);
        else isWaiting = true;
      }
    }
    if (isWaiting) return;
    this.#stopWatching?.();
    this.#stopWatching = undefined;
  }
}
