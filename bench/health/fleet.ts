// The fleet that both feeds report: healthy aircraft on a grid, which climb together and change colour.
import { setTimeout as delay, setImmediate as nextTurn } from "node:timers/promises";
import { machineMs } from "../child.ts";

export const AIRCRAFT = 20_000;
const GRID = { columns: 150, stepDeg: 5e-5 };
export const GROUND_M = 400;
export const CLIMB_MPS = 0.5;
/** The aircraft whose compass fails. */
const FAILING_EVERY = 401;

export interface FeedOrders {
  seconds: number;
  /** From then on, compasses fail one after another, spread over the time that is left. */
  faultsFromS: number;
}

export interface FeedAnswer {
  /** MAVLink messages, or statuses. */
  sent: number;
  tookS: number;
  /** Of every aircraft's last report. */
  lastHeightM: number;
  /** When each fault was first sent. */
  faults: Array<[id: number, atMs: number]>;
}

export const latitudeOf = (id: number): number => 47 + Math.floor(id / GRID.columns) * GRID.stepDeg;
export const longitudeOf = (id: number): number => 8 + (id % GRID.columns) * GRID.stepDeg;
export const heightAtM = (timeS: number): number => 50 + CLIMB_MPS * timeS;

export function hasFailed(id: number, timeS: number, { seconds, faultsFromS }: FeedOrders): boolean {
  return id % FAILING_EVERY === 0 && timeS >= faultsFromS + ((seconds - 1 - faultsFromS) * id) / AIRCRAFT;
}

/** Calls `step` at a steady rate, catching up if it is late. Returns how many seconds that took. */
export async function repeatAt(rateHz: number, seconds: number, step: (index: number) => void): Promise<number> {
  const startMs = machineMs();
  for (let index = 0; index < rateHz * seconds; index++) {
    step(index);
    const waitMs = startMs + ((index + 1) * 1000) / rateHz - machineMs();
    await (waitMs > 0 ? delay(waitMs) : nextTurn());
  }
  return (machineMs() - startMs) / 1000;
}
