// A rehearsal is made of ordinary commands, and taken back step by step if one of them is refused.
import { setTimeout as delay } from "node:timers/promises";
import { binding } from "../../../lib/api/binding-schemas.ts";
import { slotTable } from "../../../lib/api/safety-schemas.ts";
import { showSummary, transport } from "../../../lib/api/show-schemas.ts";
import { SIMULATOR_BACKEND, simulatorOptions } from "../../../lib/api/simulator-options.ts";
import {
  type Rehearsal,
  type RehearsalRequest,
  type Simulator,
  simulator,
} from "../../../lib/api/simulator-schemas.ts";
import type { Bus } from "../../../lib/bus/bus.ts";
import { RequestFailure } from "../../../lib/bus/failure.ts";
import { columnOf } from "../../../lib/columns/columns.ts";
import { BindingService, BindingStatus, EndDemoSchema, LibraryService } from "../../../proto/index.ts";
import type { Actor } from "../access/actor.ts";
import type { Commands } from "../access/commands.ts";
import { checkDroneRange } from "../access/drone-range.ts";
import { ON_DISK } from "./shows.ts";

/** Gives a command as whoever asked, so that their role and range, the hold and the audit log apply to it. */
export type Run = (method: Parameters<Commands["run"]>[1], path: string, body?: object) => Promise<unknown>;

const { getShow, getShowDrones, listShows } = LibraryService.method;
const { getOwnership } = BindingService.method;
export const NO_REHEARSAL: Rehearsal = { showId: null, bindingId: null, recordingId: null };
/** How much of a show's name goes into that of its recording. */
const NAME_LENGTH = 40;
/** A show may have no drone on stage at its start, so the wait for them has an end. */
const PLACES_WITHIN_MS = 3000;

/** The gateway stores nothing, so a rehearsal is a binding whose options say that it is one. */
export async function findRehearsal(bus: Bus): Promise<Rehearsal> {
  for (const { id, backend, status, optionsJson } of (await bus.request(getOwnership, {})).bindings) {
    const stands = status === BindingStatus.BOUND || status === BindingStatus.BACKEND_MISSING;
    if (backend !== SIMULATOR_BACKEND || !stands) continue;
    const marked = simulatorOptions.safeParse(JSON.parse(optionsJson || "{}")).data?.rehearsal;
    if (!marked) continue;
    const shows = marked.recordingName ? (await bus.request(listShows, {})).shows : [];
    const recordingId = shows.find(({ name }) => name === marked.recordingName)?.id ?? null;
    return { showId: marked.showId, bindingId: id, recordingId };
  }
  return NO_REHEARSAL;
}

export async function beginRehearsal(bus: Bus, run: Run, actor: Actor, wish: RehearsalRequest): Promise<Rehearsal> {
  const { showId, conditions, record, overrideAircraft } = wish;
  if ((await findRehearsal(bus)).bindingId) throw new RequestFailure(409, "A rehearsal is under way. End it first.");
  const { name } = await bus.request(getShow, { id: showId });
  const droneIds = await aircraftOf(bus, run, showId);
  if (droneIds.length === 0) throw new RequestFailure(409, `"${name}" has no drones to rehearse. Add some first.`);
  checkDroneRange(actor, droneIds, ` of "${name}"`);
  const before = simulator.parse(await run("GET", "/simulator"));
  const loaded = transport.parse(await run("GET", "/transport"));
  const when = new Date().toISOString().slice(0, 19).replace("T", " ");
  const recordingName = record ? `SIMULATED ${[...name].slice(0, NAME_LENGTH).join("")} ${when} UTC` : undefined;

  const undoings: Array<() => Promise<unknown>> = [];
  try {
    await run("PUT", "/transport", { showId, mode: "compare" });
    undoings.push(async () => {
      await run("PUT", "/transport", { showId: loaded.showId, mode: loaded.mode });
      if (loaded.state === "stopped") return;
      await run("POST", "/transport/seek", { timeS: loaded.timeS });
      await run("POST", loaded.state === "playing" ? "/transport/play" : "/transport/pause");
    });
    const options = { rehearsal: { showId, recordingName } };
    const request = { backend: SIMULATOR_BACKEND, droneIds, overrideAircraft, options };
    const bindingId = binding.parse(await run("POST", "/bindings", request)).id;
    undoings.push(() => run("DELETE", `/bindings/${bindingId}`));
    if (conditions) {
      await run("PATCH", "/simulator", conditions);
      undoings.push(() => run("PATCH", "/simulator", before.conditions));
    }
    // Its drones would fly through the rehearsal, and be judged with it.
    bus.publish(EndDemoSchema, {});
    // Paused at 0 the plan is out, and the drones take their places before the clock runs.
    await run("POST", "/transport/pause");
    await untilPlaced(run, countOf(before));
    let recordingId: string | null = null;
    if (record) {
      recordingId = showSummary.parse(await run("POST", "/recordings", { name: recordingName, source: "shown" })).id;
      undoings.push(async () => {
        await run("POST", `/recordings/${recordingId}/stop`);
        await run("DELETE", `/shows/${recordingId}`);
      });
    }
    await run("POST", "/transport/play");
    return { showId, bindingId, recordingId };
  } catch (error) {
    // The first failure is the one to tell, and a step that cannot be undone is in the audit log.
    for (const undo of undoings.reverse()) await undo().catch(() => undefined);
    throw error;
  }
}

/** The simulator loads the venue first. A clock that ran meanwhile would start each rehearsal at another time. */
async function untilPlaced(run: Run, otherDrones: number): Promise<void> {
  const endMs = performance.now() + PLACES_WITHIN_MS;
  while (performance.now() < endMs && countOf(simulator.parse(await run("GET", "/simulator"))) <= otherDrones) {
    await delay(20);
  }
}

function countOf({ drones }: Simulator): number {
  return drones.flying + drones.failing + drones.down;
}

export async function endRehearsal(run: Run, { showId, bindingId, recordingId }: Rehearsal): Promise<void> {
  // First, so that the recording does not run on into live data. Someone may have stopped it already.
  if (recordingId) {
    await run("POST", `/recordings/${recordingId}/stop`).catch((error: unknown) => {
      if (!(error instanceof RequestFailure && error.status === 409)) throw error;
    });
  }
  const loaded = transport.parse(await run("GET", "/transport"));
  if (loaded.showId === showId && loaded.mode === "compare") await run("POST", "/transport/stop");
  await run("DELETE", `/bindings/${bindingId}`);
}

/** The ids that the show's plan is published under. */
async function aircraftOf(bus: Bus, run: Run, id: string): Promise<number[]> {
  const { ids } = await bus.request(getShowDrones, { id }, ON_DISK);
  const { slots } = slotTable.parse(await run("GET", `/shows/${encodeURIComponent(id)}/slots`));
  const aircraft = new Map(slots.map(({ slot, aircraftId }) => [slot, aircraftId]));
  return [...new Set(Array.from(columnOf(Uint16Array, ids), (slot) => aircraft.get(slot) ?? slot))];
}
