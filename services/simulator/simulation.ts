import { randomUUID } from "node:crypto";
import { parseRequest } from "#contract/api/parse-request.ts";
import {
  type FailureOrder,
  SIMULATOR_BACKEND,
  type Simulator,
  type SimulatorOptions,
  simulatorOptions,
} from "#contract/api/simulator-schemas.ts";
import { type Conditions, DEFAULT_STEP_S } from "#contract/limits/simulation-conditions.ts";
import { simulatorMessages } from "#contract/messages/simulator.ts";
import { columnOf } from "#core/drones/columns.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { nowMs } from "#core/time/clock.ts";
import { Falls } from "#engines/simulation/falls/falls.ts";
import type { Ground } from "#engines/simulation/falls/ground.ts";
import { Fleet } from "#engines/simulation/fleet.ts";
import type { Targets } from "#engines/simulation/targets.ts";
import { PlanFeed } from "#model/shows/plan-feed.ts";
import { BindingService, Mode, type Offer, type Plan, TransportService } from "#proto";
import { BackendLink } from "#runtime/backend/backend-link.ts";
import type { ServiceContext } from "#runtime/service/service.ts";
import { Flight, type ListedFailure } from "./flight/flight.ts";
import { frameOf } from "./flight/frame.ts";
import { VenueGround } from "./flight/venue-ground.ts";
import { FrameTrajectory } from "./plan/frame-trajectory.ts";
import { type AskForSamples, GridTrajectory } from "./plan/grid-trajectory.ts";
import { continues, type PlanSample, type Trajectory } from "./plan/trajectory.ts";

const FRAME_MS = 1000 / 30;
/** One frame's time budget. If two frames in a row exceed it, the simulation skips ahead. */
const BUDGET_MS = 250;
const BEHIND_FOR_MS = 3000;
/** Drones that stand still are repeated, or they would count as stale. */
const REPEAT_MS = 200;
const MOST_FAILURES = 200;

interface SimulatedBinding {
  options: SimulatorOptions;
  falls: Falls;
  /** Unset while a rehearsal waits for the ground and the physics. */
  flight?: Flight;
}

/** The backend: one flight for each binding, advanced by the plan's clock, or by the wall clock if there is no plan. */
export class Simulation {
  /** Frames in which time was skipped. */
  skips = 0;
  readonly #context: ServiceContext;
  readonly #stepS: number;
  readonly #feed: PlanFeed;
  readonly #link: BackendLink;
  readonly #bindings = new Map<string, SimulatedBinding>();
  /** One with a show time recurs on every run of the show; any other lasts until a seek. */
  #failures: ListedFailure[] = [];
  #conditions: Conditions;
  #trajectory: Trajectory | undefined;
  #venue: VenueGround | undefined;
  #timer: NodeJS.Timeout | undefined;
  #movedAtMs = 0;
  #skippedAtMs = -Infinity;

  constructor(context: ServiceContext, conditions: Conditions) {
    this.#context = context;
    this.#conditions = conditions;
    this.#stepS = context.options.simulatorStep ?? DEFAULT_STEP_S;
    this.#feed = new PlanFeed(context, (plan) => this.#hear(plan));
    this.#link = new BackendLink(context, {
      name: SIMULATOR_BACKEND,
      mode: Mode.SIMULATED,
      fixedStepS: this.#stepS,
      accept: (offer) => this.#accept(offer),
      release: (id) => this.#release(id),
    });
  }

  get isBehind(): boolean {
    return nowMs() - this.#skippedAtMs < BEHIND_FOR_MS;
  }

  get conditions(): Conditions {
    return this.#conditions;
  }

  set conditions(conditions: Conditions) {
    this.#conditions = conditions;
    for (const { flight, options } of this.#bindings.values()) {
      if (flight) flight.fleet.conditions = this.#conditionsFor(options);
    }
  }

  addFailure(request: FailureOrder): void {
    const flights = this.#flights();
    const isNow = request.timeS === undefined;
    const unknownId = request.droneIds.find((id) => isNow && !flights.some(({ fleet }) => fleet.has(id)));
    if (unknownId !== undefined) {
      throw new RequestFailure(409, simulatorMessages.droneNotSimulated({ id: unknownId }), { field: "droneIds" });
    }
    if (this.#failures.length >= MOST_FAILURES) {
      throw new RequestFailure(409, simulatorMessages.tooManyFailures({ most: MOST_FAILURES }));
    }
    this.#failures.push({ ...request, id: randomUUID() });
    if (isNow) for (const flight of flights) flight.fail(request.droneIds, request.failure);
  }

  deleteFailure(id: string): void {
    const index = this.#failures.findIndex((failure) => failure.id === id);
    if (index < 0) throw new RequestFailure(404, simulatorMessages.noSuchFailure());
    this.#failures.splice(index, 1);
  }

  describe(): Simulator {
    const flights = this.#flights();
    const drones = { flying: 0, failing: 0, down: 0 };
    for (const counts of flights.map(({ fleet }) => fleet.counts())) {
      for (const state of ["flying", "failing", "down"] as const) drones[state] += counts[state];
    }
    const failures = this.#failures.map((failure) => ({
      ...failure,
      hasHappened: failure.timeS === undefined || flights.some((flight) => flight.hasFailed(failure)),
    }));
    return { conditions: this.#conditions, fixedStepS: this.#stepS, drones, failures, isBehind: this.isBehind };
  }

  /** Unbinds a rehearsal whose sequencer has gone, or its drones would go on hiding the live ones. */
  endAbandonedRehearsals(): void {
    const { bus, peers } = this.#context;
    for (const [id, { options }] of this.#bindings) {
      if (!options.rehearsal || peers.notReady(["sequencer"]).length === 0) continue;
      bus.request(BindingService.method.unbind, { id }).catch(() => {});
    }
  }

  stop(): void {
    for (const id of this.#bindings.keys()) this.#release(id);
    this.#link.hello({ leaving: true });
  }

  #flights(): Flight[] {
    return [...this.#bindings.values()].flatMap(({ flight }) => flight ?? []);
  }

  #conditionsFor({ failure: _failure, rehearsal: _rehearsal, ...own }: SimulatorOptions): Conditions {
    return { ...this.#conditions, ...own };
  }

  #accept(offer: Offer): void {
    const options = parseRequest(simulatorOptions, offer.options ?? {});
    if (options.rehearsal && offer.isRestored)
      throw new RequestFailure(410, simulatorMessages.rehearsalBindingObsolete());
    const ids = columnOf(Uint16Array, offer.ids).slice();
    const offered = {
      ids,
      positionsCm: columnOf(Float32Array, offer.positionsCm, ids.length * 3).slice(),
      velocitiesCmPerS: columnOf(Float32Array, offer.velocitiesCmPerS, ids.length * 3).slice(),
    };
    const binding: SimulatedBinding = { options, falls: new Falls() };
    this.#bindings.get(offer.bindingId)?.falls.close();
    this.#bindings.set(offer.bindingId, binding);
    if (!this.#timer) this.#movedAtMs = nowMs();
    this.#timer ??= setInterval(() => this.#tick(), FRAME_MS);
    this.#feed.need("any");
    this.#launch(offer.bindingId, binding, offered).catch((error: unknown) =>
      this.#context.log.error({ err: error }, "The simulation could not start."),
    );
  }

  async #launch(bindingId: string, binding: SimulatedBinding, offered: Targets): Promise<void> {
    const { options, falls } = binding;
    const fly = (): void => {
      const fleet = new Fleet(this.#conditionsFor(options), falls, this.#stepS);
      binding.flight = new Flight(fleet, offered, options);
    };
    // Drones that are taken over fly on at once. A rehearsal must not depend on how long loading takes.
    if (!options.rehearsal) fly();
    this.#venue ??= new VenueGround(this.#context, (ground) => this.#setGround(ground));
    const ground = await this.#venue.current();
    if (this.#bindings.get(bindingId) !== binding) return;
    await falls.setGround(ground);
    if (options.rehearsal) fly();
  }

  #setGround(ground: Ground): void {
    for (const { falls } of this.#bindings.values()) {
      falls
        .setGround(ground)
        .catch((error: unknown) => this.#context.log.error({ err: error }, "Rapier did not load."));
    }
  }

  #release(bindingId: string): void {
    this.#bindings.get(bindingId)?.falls.close();
    this.#bindings.delete(bindingId);
    if (this.#bindings.size > 0) return;
    clearInterval(this.#timer);
    this.#timer = undefined;
    this.#venue?.close();
    this.#venue = undefined;
    this.#feed.need("none");
    this.#forgetUntimedFailures();
  }

  #hear(plan: Plan | undefined): void {
    if (!plan || this.#feed.isOfRecording) {
      this.#trajectory = undefined;
      return;
    }
    const { showId, cuts, cutToS, timeS, rate, colors } = plan;
    const ids = columnOf(Uint16Array, plan.ids);
    const positionsCm = columnOf(Float32Array, plan.positionsCm, ids.length * 3);
    const sample = { showId, cuts, cutToS, timeS, rate, colors, ids, positionsCm };
    if (!plan.isCompared) {
      // A show in drive mode is not followed, but gives a start position to drones that were never seen.
      this.#trajectory = undefined;
      for (const { flight, options } of this.#bindings.values()) if (!options.rehearsal) flight?.admit(sample);
      return;
    }
    if (!this.#trajectory?.extend(sample)) {
      if (this.#trajectory) this.#forgetUntimedFailures();
      this.#trajectory = this.#trajectoryFrom(sample, plan.canBeSampled);
    }
    if (this.#trajectory.span) this.#move();
  }

  #trajectoryFrom(sample: PlanSample, canBeSampled: boolean): Trajectory {
    const last = this.#trajectory;
    const wasRefused = last instanceof GridTrajectory && last.isRefused && continues(sample, last.latest);
    // The drones are put back on the plan, as after any time that was skipped.
    if (wasRefused) this.#noteSkip();
    if (!canBeSampled || wasRefused) return new FrameTrajectory(sample);
    const ask: AskForSamples = async (request) => {
      const { positionsCm } = await this.#context.bus.request(TransportService.method.samplePlan, request);
      return positionsCm.map((bytes) => columnOf(Float32Array, bytes, sample.positionsCm.length));
    };
    const grid: Trajectory = new GridTrajectory(sample, ask, () => grid === this.#trajectory && this.#move());
    return grid;
  }

  #tick(): void {
    if (!this.#trajectory || nowMs() - this.#movedAtMs > REPEAT_MS) this.#move();
  }

  #move(): void {
    const startMs = nowMs();
    const elapsedS = (startMs - this.#movedAtMs) / 1000;
    this.#movedAtMs = startMs;
    const hasTime = (): boolean => nowMs() - startMs < BUDGET_MS;
    const trajectory = this.#trajectory;
    const flights = this.#flights();
    const kept = flights.map((flight) =>
      trajectory ? flight.follow(trajectory, this.#failures, hasTime) : flight.hover(elapsedS, hasTime),
    );
    // A rehearsal that is still loading will fly from the plan's start.
    const isLoading = flights.length < this.#bindings.size;
    if (trajectory?.span && !isLoading)
      trajectory.forget(Math.min(trajectory.span.untilS, ...flights.map(({ fleet }) => fleet.timeS)));
    if (kept.includes(false)) this.#noteSkip();
    if (flights.length > 0) this.#link.publish(frameOf(flights));
  }

  #forgetUntimedFailures(): void {
    this.#failures = this.#failures.filter(({ timeS }) => timeS !== undefined);
  }

  #noteSkip(): void {
    this.skips++;
    this.#skippedAtMs = nowMs();
  }
}
