import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import type { Session } from "#session/session.ts";
import type { ShownSwarm } from "#session/swarm/shown-swarm.ts";
import { formatCount } from "#ui/language/quantities.ts";
import { free } from "../scenery/object-tree.ts";
import type { Scenery } from "../scenery/scenery.ts";
import { type Airframe, airframeOf, MOST_TRIANGLES, mostDronesOf, type Unfit } from "./airframe.ts";
import { quadcopter } from "./quadcopter.ts";
import { strings } from "./strings.ts";
import { canvasSampler } from "./texture-sampler.ts";

const MESSAGE_KEYS = { model: "drone model", crowd: "drone count" };

/** The mesh that this station draws its drones with. With none, or one that cannot be used, drones are points. */
export class AirframeChoice {
  /** The chosen one, while the live swarm is small enough for it. */
  readonly drawn: ReadonlySignal<Airframe | undefined>;
  readonly #chosen = signal<Airframe | undefined>();
  readonly #scenery: Scenery;
  #loading = Promise.resolve();

  constructor({ settings, link }: Session, swarm: ShownSwarm, scenery: Scenery) {
    this.#scenery = scenery;
    const choice = computed(() => settings.current.value.swarmShape);
    const modelId = computed(() => scenery.stored.value?.droneModelId);
    effect(() => {
      const assetId = choice.value === "model" && modelId.value;
      const superseded = new AbortController();
      scenery.messages.set(MESSAGE_KEYS.model, undefined);
      this.#chosen.value = undefined;
      if (choice.value === "drone") this.#adopt(airframeOf(quadcopter()), "");
      this.#loading = assetId ? this.#load(assetId, superseded.signal) : Promise.resolve();
      return () => superseded.abort();
    });

    const slotCount = signal(0);
    link.tick.subscribe(() => {
      slotCount.value = swarm.count;
    });
    this.drawn = computed(() => forSwarmOf(slotCount.value, this.#chosen.value));
    effect(() => {
      const tooDetailed = this.drawn.value ? undefined : this.#chosen.value;
      const message = tooDetailed && {
        name: strings().shape,
        text: () => strings().crowded(formatCount(mostDronesOf(tooDetailed))),
      };
      scenery.messages.set(MESSAGE_KEYS.crowd, message);
    });
  }

  /** For another swarm, once the choice has loaded. */
  async airframeFor(droneCount: number): Promise<Airframe | undefined> {
    await this.#loading;
    return forSwarmOf(droneCount, this.#chosen.peek());
  }

  async #load(assetId: string, superseded: AbortSignal): Promise<void> {
    const scenery = this.#scenery;
    const name = scenery.assetOf(assetId)?.filename ?? assetId;
    try {
      const model = await scenery.loadModel(assetId);
      if (!superseded.aborted) this.#adopt(airframeOf(model, canvasSampler()), name);
      free(model);
    } catch (error) {
      if (!superseded.aborted) scenery.reportFailure(MESSAGE_KEYS.model, assetId, error);
    }
  }

  #adopt(merged: Airframe | Unfit, name: string): void {
    if ("kind" in merged) this.#scenery.messages.set(MESSAGE_KEYS.model, { name, text: () => describeUnfit(merged) });
    else this.#chosen.value = merged;
  }
}

function forSwarmOf(droneCount: number, airframe: Airframe | undefined): Airframe | undefined {
  return airframe && droneCount <= mostDronesOf(airframe) ? airframe : undefined;
}

function describeUnfit(unfit: Unfit): string {
  if (unfit.kind === "empty") return strings().empty;
  return strings().heavy(formatCount(unfit.triangleCount), formatCount(MOST_TRIANGLES.drone));
}
