import { readinessShow } from "#contract/api/readiness-schemas.ts";
import { healthFromWire } from "#contract/health/fleet-health.ts";
import { namesFromWire } from "#contract/telemetry/lists.ts";
import { recorderStatusCodec } from "#contract/wire/codecs.ts";
import { columnOf } from "#core/drones/columns.ts";
import { nowMs } from "#core/time/clock.ts";
import {
  type FleetHealth,
  FleetHealthSchema,
  type FleetSurvey,
  FleetSurveyService,
  type LaunchPlan,
  LaunchPlanService,
  RecordingService,
} from "#proto";
import { SILENCE_MS } from "#runtime/service/peers.ts";
import type { ServiceContext } from "#runtime/service/service.ts";
import { ignoreRefusal } from "#runtime/storage/data-folder.ts";
import type { Facts, Fleet, Launch } from "./facts.ts";

type Context = Pick<ServiceContext, "bus" | "peers">;

/** Asks state and the sequencer, only when someone wants to know. */
export class FactFinder {
  readonly #context: Context;
  readonly #groundings: () => Facts["groundings"];
  #health: { message: FleetHealth; atMs: number } | undefined;
  #last: { facts: Promise<Facts>; askedAtMs: number } | undefined;

  constructor(context: Context, groundings: () => Facts["groundings"]) {
    this.#context = context;
    this.#groundings = groundings;
    context.bus.subscribeLatest(FleetHealthSchema, (message) => {
      this.#health = { message, atMs: nowMs() };
    });
  }

  /** Gives the same object again while it is younger than `maxAgeMs`. */
  find(maxAgeMs = 0): Promise<Facts> {
    if (!this.#last || nowMs() - this.#last.askedAtMs >= maxAgeMs) {
      this.#last = { facts: this.#ask(), askedAtMs: nowMs() };
    }
    return this.#last.facts;
  }

  async #ask(): Promise<Facts> {
    const { bus, peers } = this.#context;
    // Asking a service that is known to be down would only wait for the time-out.
    const isUp = (name: string): boolean => peers.list().some((peer) => peer.name === name && !peer.refused);
    const [survey, plan, recorder] = await Promise.all([
      isUp("state") ? bus.request(FleetSurveyService.method.surveyFleet, {}).catch(ignoreRefusal) : undefined,
      isUp("sequencer") ? bus.request(LaunchPlanService.method.getLaunchPlan, {}).catch(ignoreRefusal) : undefined,
      isUp("sequencer") ? bus.request(RecordingService.method.getRecorderStatus, {}).catch(ignoreRefusal) : undefined,
    ]);
    const health = this.#health && nowMs() - this.#health.atMs < SILENCE_MS ? this.#health.message : undefined;
    return {
      fleet: survey && fleetOf(survey, health),
      launch: plan && launchOf(plan),
      recorder: recorder && recorderStatusCodec.fromWire(recorder),
      groundings: this.#groundings(),
      downServices: survey?.downServices ?? [],
    };
  }
}

/** Health that is stale is no health. */
function fleetOf(survey: FleetSurvey, health: FleetHealth | undefined): Fleet {
  const ids = columnOf(Uint16Array, survey.ids);
  return {
    ids,
    presences: columnOf(Uint8Array, survey.presences, ids.length),
    positionsCm: columnOf(Float32Array, survey.positionsCm, ids.length * 3),
    headingsDeg: columnOf(Float32Array, survey.headingsDeg, ids.length),
    unheardIds: columnOf(Uint16Array, survey.unheardIds),
    simulatedIds: columnOf(Uint16Array, survey.simulatedIds),
    names: new Map(namesFromWire(survey.names)),
    hasSenderConflict: survey.hasSenderConflict,
    health: healthFromWire(health?.groups ?? []),
  };
}

function launchOf({ show, fingerprint, unassignedSlots, ...plan }: LaunchPlan): Launch | null {
  if (!show) return null;
  const aircraftIds = columnOf(Uint16Array, plan.aircraftIds);
  return {
    ...{ show: readinessShow.parse(show), fingerprint, aircraftIds, unassignedSlots },
    positionsCm: columnOf(Float32Array, plan.positionsCm, aircraftIds.length * 3),
    headingsDeg: columnOf(Float32Array, plan.headingsDeg, aircraftIds.length),
  };
}
