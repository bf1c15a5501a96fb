import { randomUUID } from "node:crypto";
import { nowMs } from "#core/time/clock.ts";
import { type FlightActivity, FlightActivitySchema } from "#proto";
import { HEARTBEAT_MS } from "#runtime/service/peers.ts";
import type { ServiceContext } from "#runtime/service/service.ts";
import { TIMEOUTS_MS } from "#runtime/service/timeouts.ts";
import { FlightRule } from "./flight-rule.ts";
import { PreRoll } from "./pre-roll.ts";
import type { Recorders } from "./recorders.ts";
import { flightName } from "./recording-names.ts";

/** State takes up to this long to tell that an aircraft has armed. */
const NOTICE_MS = 500;
/** What is kept of a flight that is being recorded: enough to cover what a writer that fails had not yet stored. */
const IN_FLIGHT_MS = 5000;

type Context = Pick<ServiceContext, "bus" | "every">;

/** Records every flight of real aircraft as `FlightRule` decides, apart from whatever people record. */
export class FlightRecorder {
  /** Only while it is on, and there is a flight or there were real aircraft within its span. */
  preRoll: PreRoll | undefined;
  onPreRoll: () => void = () => {};
  /** The show that the fleet is compared with. */
  showName: () => string | undefined = () => undefined;
  /** The size of the fleet that it would record. */
  drones = 0;
  readonly #context: Context;
  readonly #recorders: Recorders;
  readonly #rule = new FlightRule(TIMEOUTS_MS);
  #hasAircraft = false;
  #hadAircraftAtMs = Number.NEGATIVE_INFINITY;
  #isRunning = false;
  #isStopping = false;

  constructor(context: Context, recorders: Recorders) {
    this.#context = context;
    this.#recorders = recorders;
    recorders.onAutomaticFailure = () => this.#rule.onFailure(nowMs());
    recorders.isFlying = () => this.#rule.isFlying;
    recorders.monitor.flight.onAircraft = () => {
      this.#hadAircraftAtMs = nowMs();
      if (!this.preRoll) this.#review();
    };
    context.bus.subscribe(FlightActivitySchema, (activity) => this.#hear(activity));
    context.every(HEARTBEAT_MS, () => this.#review());
  }

  get isOn(): boolean {
    return this.#rule.isOn;
  }

  /** Call once any interrupted recording has been resumed. */
  run(): void {
    if (this.#recorders.automaticId) this.#rule.onResumed(nowMs());
    this.#isRunning = true;
    this.#review();
  }

  /** Call when a person stops any recording. */
  onStop(id: string): void {
    if (id === this.#recorders.automaticId) this.#rule.onStoppedByPerson();
  }

  #hear(activity: FlightActivity): void {
    this.#rule.hear(activity, nowMs());
    this.#hasAircraft = activity.aircraft > 0;
    this.drones = activity.drones;
    this.#review();
  }

  #review(): void {
    const recorders = this.#recorders;
    if (!this.#isRunning || this.#isStopping || recorders.isClosing) return;
    const id = recorders.automaticId;
    const decision = this.#rule.decide(nowMs(), { isRecording: id !== undefined, hasRoom: recorders.disk.hasRoom });
    if (this.#hasAircraft) this.#hadAircraftAtMs = nowMs();
    const isFleetRecent = nowMs() - this.#hadAircraftAtMs < TIMEOUTS_MS.beforeFlight;
    this.#keepPreRoll(id !== undefined || decision === "start" || (this.isOn && isFleetRecent));
    this.preRoll?.keepOnly(id !== undefined && this.#rule.isFlying ? IN_FLIGHT_MS : undefined);
    if (decision === "stop" && id) {
      this.#isStopping = true;
      void recorders.stop(id).finally(() => (this.#isStopping = false));
    } else if (decision === "start" && this.preRoll) {
      void recorders.startAutomatic(randomUUID(), flightName(new Date(), this.showName()), this.preRoll);
    }
  }

  #keepPreRoll(isWanted: boolean): void {
    if (!isWanted) {
      this.preRoll?.close();
      this.preRoll = undefined;
    } else if (!this.preRoll) {
      this.preRoll = new PreRoll(this.#context.bus, this.#recorders.monitor, TIMEOUTS_MS.beforeFlight + NOTICE_MS);
      this.onPreRoll();
    }
  }
}
