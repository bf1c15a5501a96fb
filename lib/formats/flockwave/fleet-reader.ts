import type { SkybrushFault } from "#contract/limits/skybrush-limits.ts";
import { TEXT_SEVERITIES } from "#contract/telemetry/texts.ts";
import { PendingBatch, type TelemetryBatch } from "../mavlink/batch.ts";
import { Drone } from "./drone.ts";
import { type Fields, fieldsOf, listOf, numberOf, textOf } from "./json-values.ts";
import { hearPreflight } from "./preflight.ts";
import { MOST_AGE_MS, type ServerClock } from "./server-clock.ts";
import type { ShowState } from "./show-state.ts";
import { type Report, readStatus } from "./status.ts";

const MAX_NAME_LENGTH = 64;
/** A server gathers statuses for 200 ms. They are passed on with their own times, this finely, or speeds would jitter. */
const TIME_STEP_MS = 25;
const MOST_TEXTS_AT_ONCE = 20_000;

export interface FleetOutput {
  /** Unset if no id is left. `heldId` is the last answer for this name. */
  idOf(name: string, heldId: number | undefined): number | undefined;
  telemetry(batch: TelemetryBatch): void;
  fault(reason: SkybrushFault): void;
}

/** What one connection knows besides the drones. */
export interface ServerState {
  clock: ServerClock;
  show: ShowState;
}

/** Reads what one server says of its drones into batches, over all its connections. It has no socket and no clock. */
export class FleetReader {
  readonly drones = new Map<string, Drone>();
  readonly #sender: string;
  readonly #output: FleetOutput;

  constructor(sender: string, output: FleetOutput) {
    this.#sender = sender;
    this.#output = output;
  }

  /** `isSnapshot`: it answers a request, and so has every drone that the server remembers, however long silent. */
  readStatuses(body: Fields, isSnapshot: boolean, { clock, show }: ServerState, nowMs: number): void {
    const statuses = fieldsOf(body.status);
    const steps = new Map<number, Report & { ids: number[] }>();
    const faults = new Set<SkybrushFault>();
    const retractedIds: number[] = [];
    for (const name of Object.keys(statuses)) {
      const status = fieldsOf(statuses[name]);
      const stampMs = numberOf(status.timestamp);
      const isReadable = !Number.isNaN(stampMs) && name !== "" && name.length <= MAX_NAME_LENGTH;
      const drone = isReadable ? this.#droneNamed(name, retractedIds) : undefined;
      if (!drone) faults.add(isReadable ? "skybrushNoId" : "skybrushBadStatus");
      if (!drone) continue;

      const isFirst = Number.isNaN(drone.stampMs);
      const hasAdvanced = !isFirst && stampMs !== drone.stampMs;
      drone.stampMs = stampMs;
      const ageMs = clock.date(stampMs, nowMs);
      if (isSnapshot && !(ageMs <= MOST_AGE_MS)) continue;
      // A notification means that the drone was heard, unless its stamp belies that. Old stamps that advance are a replay's.
      if (ageMs > MOST_AGE_MS && (clock.datesStatuses || !hasAdvanced)) {
        if (!isFirst) faults.add("skybrushLate");
        continue;
      }

      const step = clock.datesStatuses && ageMs > 0 ? Math.floor(ageMs / TIME_STEP_MS) : 0;
      let report = steps.get(step);
      if (!report) {
        const atMs = nowMs - step * TIME_STEP_MS;
        report = { batch: new PendingBatch(atMs), sender: this.#sender, nowMs: atMs, clockMs: 0, ids: [] };
        steps.set(step, report);
      }
      drone.heardAtMs = nowMs;
      report.ids.push(drone.id);
      if (!readStatus(status, drone, report)) faults.add("skybrushBadStatus");
    }
    this.retract(retractedIds, nowMs);
    for (const { batch, ids, nowMs: atMs } of [...steps.values()].sort((a, b) => a.nowMs - b.nowMs)) {
      show.addRows(batch, ids, atMs);
      this.#output.telemetry(batch.finish());
    }
    for (const fault of faults) this.#output.fault(fault);
  }

  /** A message from the server itself, or from a drone that has not been heard, has nowhere to go. */
  readTexts({ items }: Fields, nowMs: number): void {
    const batch = new PendingBatch(nowMs);
    for (const { sender, severity = "info", message } of listOf(items).slice(0, MOST_TEXTS_AT_ONCE).map(fieldsOf)) {
      const drone = this.drones.get(textOf(sender));
      if (drone) batch.addText(drone.id, TEXT_SEVERITIES.find((word) => word === severity) ?? "error", textOf(message));
    }
    this.#passTexts(batch);
  }

  /** The results travel with each drone's next status, since the server answers for a silent drone too. */
  readPreflight({ result, status = result }: Fields, nowMs: number): void {
    const batch = new PendingBatch(nowMs);
    for (const [name, answer] of Object.entries(fieldsOf(status))) {
      const drone = this.drones.get(name);
      if (drone) batch.addPolledPreArmText(drone.id, hearPreflight(drone, fieldsOf(answer), nowMs));
    }
    this.#passTexts(batch);
  }

  /** Has state forget the drones under these ids, which are theirs no longer. */
  retract(ids: readonly number[], nowMs: number): void {
    if (ids.length === 0) return;
    const batch = new PendingBatch(nowMs);
    for (const id of ids) batch.retractedIds.push(id);
    this.#output.telemetry(batch.finish());
  }

  #passTexts(batch: PendingBatch): void {
    const finished = batch.finish();
    if (finished.telemetry.texts?.length) this.#output.telemetry(finished);
  }

  #droneNamed(name: string, retractedIds: number[]): Drone | undefined {
    let drone = this.drones.get(name);
    const id = this.#output.idOf(name, drone?.id);
    if (id === undefined) return undefined;
    if (drone?.id !== id) {
      if (drone) retractedIds.push(drone.id);
      drone = new Drone(name, id);
      this.drones.set(name, drone);
    }
    return drone;
  }
}
