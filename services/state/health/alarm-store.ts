import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { type DataFolder, ignoreRefusal } from "#runtime/storage/data-folder.ts";
import type { HealthMonitor } from "./health-monitor.ts";

const FORMAT = 1;
const storedAlarms = z.record(z.string(), z.array(z.int().min(0).lt(MAX_DRONES)).optional());

/**
 * Restores the alarms, so that an aircraft that fell does not read ready after a restart. Returns a function that stores
 * them if they have changed. A write that fails is a problem, and the next call tries again.
 */
export async function keepAlarms(data: DataFolder, monitor: HealthMonitor): Promise<() => Promise<void>> {
  const document = await data.open("alarms.json", FORMAT, storedAlarms);
  let stored = document.initial ?? {};
  monitor.alarms = stored;
  const save = async (): Promise<void> => {
    const { alarms } = monitor;
    if (isDeepStrictEqual(alarms, stored)) return;
    await document.save(alarms);
    stored = alarms;
  };
  let saving = Promise.resolve();
  return () => {
    saving = saving.then(save).catch(ignoreRefusal);
    return saving;
  };
}
