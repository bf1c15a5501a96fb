import { isDeepStrictEqual } from "node:util";
import { nowMs } from "#core/time/clock.ts";
import { FlightActivitySchema } from "#proto";
import type { ServiceContext } from "#runtime/service/service.ts";
import { TIMEOUTS_MS } from "#runtime/service/timeouts.ts";
import type { LiveSwarm } from "../swarm/live-swarm.ts";
import { type Activity, FleetActivity } from "./fleet-activity.ts";

type Context = Pick<ServiceContext, "bus" | "epoch">;

/** Keeps the flight recorder told of whether real aircraft fly. */
export class ActivityPublisher {
  readonly #context: Context;
  readonly #fleet: FleetActivity;
  #activity: Activity | undefined;

  constructor(context: Context, swarm: LiveSwarm) {
    this.#context = context;
    this.#fleet = new FleetActivity(swarm, TIMEOUTS_MS.flightInDoubt);
  }

  /** Publishes if anything has changed. */
  review(): void {
    const activity = this.#fleet.review(nowMs());
    if (isDeepStrictEqual(activity, this.#activity)) return;
    this.#activity = activity;
    this.repeat();
  }

  /** How many real aircraft are in the air now. */
  countFlying(): number {
    this.review();
    return this.#activity?.flying ?? 0;
  }

  repeat(): void {
    const { bus, epoch } = this.#context;
    if (this.#activity) bus.publish(FlightActivitySchema, { epoch, ...this.#activity });
  }
}
