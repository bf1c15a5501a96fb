import { computed, type ReadonlySignal, signal } from "@preact/signals";
import type { Deviations } from "#client/index.ts";
import type { Link } from "../link/link.ts";
import type { Playback } from "./playback.ts";

/** What the live swarm is compared with. */
export class Plan {
  /** The show in compare mode, or the plan of the recording that is loaded. */
  readonly showId: ReadonlySignal<string | undefined>;
  /** Undefined unless safety is measuring against that show now. */
  readonly deviations: ReadonlySignal<Deviations | undefined>;
  /** It has drones to draw. */
  readonly hasGhosts: ReadonlySignal<boolean>;
  readonly #hasDrones = signal(false);

  constructor(link: Link, playback: Playback) {
    this.showId = computed(() => {
      const transport = link.transport.value;
      return transport?.mode === "compare" ? (transport.showId ?? undefined) : transport?.planShowId;
    });
    this.deviations = computed(() =>
      this.showId.value && link.comparison.value?.showId ? link.comparison.value : undefined,
    );
    this.hasGhosts = computed(() => {
      const isKnown = this.showId.value !== undefined && playback.outage.value !== "sequencer";
      return isKnown && this.#hasDrones.value;
    });
    link.stage.on("plan", (frame) => {
      this.#hasDrones.value = frame.count > 0;
    });
  }
}
