import { nowMs } from "#core/time/clock.ts";
import { type Plan, PlanSchema, PlayState, TransportMode, TransportStateSchema } from "#proto";
import { HEARTBEAT_MS } from "#runtime/service/peers.ts";
import type { ServiceContext } from "#runtime/service/service.ts";

/** Even a paused plan is repeated, so one that has been silent for this long is gone. */
const SILENT_MS = 2500;

/** Which plans the consumer needs: none, those that the swarm is compared with, or all. */
export type PlanNeed = "none" | "compared" | "any";

/** The sequencer's plan. It is as large as the swarm, so it is subscribed to only while it may be of use. */
export class PlanFeed {
  /** A recording drives the swarm, and the plan is the one that it was flown to. */
  isOfRecording = false;
  readonly #bus: ServiceContext["bus"];
  readonly #onPlan: (plan: Plan | undefined) => void;
  #need: PlanNeed = "none";
  #isRunning = false;
  #mayBeCompared = false;
  #unsubscribe: (() => void) | undefined;
  /** Unset while there is no plan. */
  #heardAtMs: number | undefined;

  /** `onPlan` is handed `undefined` once when the plan ends: the clock stopped, or the sequencer fell silent. */
  constructor({ bus, every }: Pick<ServiceContext, "bus" | "every">, onPlan: (plan: Plan | undefined) => void) {
    this.#bus = bus;
    this.#onPlan = onPlan;
    bus.subscribeLatest(TransportStateSchema, ({ state, mode, planShowId }) => {
      this.#isRunning = state === PlayState.PLAYING || state === PlayState.PAUSED;
      this.isOfRecording = mode !== TransportMode.COMPARE && planShowId !== "";
      this.#mayBeCompared = mode === TransportMode.COMPARE || this.isOfRecording;
      this.#subscribeAsNeeded();
    });
    every(HEARTBEAT_MS, () => {
      if (this.#heardAtMs !== undefined && nowMs() - this.#heardAtMs > SILENT_MS) this.#end();
    });
  }

  need(need: PlanNeed): void {
    this.#need = need;
    this.#subscribeAsNeeded();
  }

  #subscribeAsNeeded(): void {
    if (this.#isRunning && (this.#need === "any" || (this.#need === "compared" && this.#mayBeCompared))) {
      this.#unsubscribe ??= this.#bus.subscribeLatest(PlanSchema, (plan) => {
        this.#heardAtMs = nowMs();
        this.#onPlan(plan);
      });
      return;
    }
    this.#unsubscribe?.();
    this.#unsubscribe = undefined;
    this.#end();
  }

  #end(): void {
    if (this.#heardAtMs === undefined) return;
    this.#heardAtMs = undefined;
    this.#onPlan(undefined);
  }
}
