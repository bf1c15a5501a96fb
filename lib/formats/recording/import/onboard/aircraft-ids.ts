// Which aircraft wrote each log. Many fleets leave every system id at 1, and name the SD cards' folders instead.
import { MAX_DRONES } from "#core/drones/columns.ts";
import { naturally } from "#formats/files/entry-names.ts";
import type { TimedBoot } from "./flights.ts";

/** GPS time is late by each boot's own delay. */
const MOST_OVERLAP_MS = 1000;
/** The folders that autopilots make on a card. */
const CARD_FOLDER = /^(apm|logs?|sess\d+|\d{4}-\d\d-\d\d)$/i;
/** A log's counter, date or time, which is no drone's number. */
const LOG_NUMBERS = /\d{8}|\d{4}-\d\d?-\d\d?|\d\d?[-_]\d\d[-_]\d\d|\blog_?\d+/gi;

export interface AircraftBoot extends TimedBoot {
  id: number;
  /** Its folder or file, if that rather than its system id tells it from the others. */
  name?: string;
}

/** Boots that share a system id are one aircraft's, unless two of them ran at once. */
export function identify(boots: TimedBoot[]): AircraftBoot[] {
  const bySystemId = groupBy(boots, ({ systemId }) => systemId);
  const isClear = ([id, own]: [number | null, TimedBoot[]]): boolean => id !== null && !overlap(own);
  const clear = [...bySystemId].filter(isClear).flatMap(([id, own]) => own.map((boot) => ({ ...boot, id: id ?? 0 })));
  if (clear.length === boots.length) return clear;

  const everyName = byName(boots);
  const numbers = everyName.map(([name]) => numberIn(name));
  if (numbers.every((number) => number < MAX_DRONES) && new Set(numbers).size === numbers.length)
    return everyName.flatMap(([name, own], at) => own.map((boot) => ({ ...boot, id: numbers[at], name })));

  const firstFree = clear.reduce((highest, { id }) => Math.max(highest, id), 0) + 1;
  const unclear = byName([...bySystemId].filter((entry) => !isClear(entry)).flatMap(([, own]) => own));
  return [
    ...clear,
    ...unclear.flatMap(([name, own], at) => own.map((boot) => ({ ...boot, id: firstFree + at, name }))),
  ];
}

/** By folder, but by file in a folder that holds several aircraft's. In natural order. */
function byName(boots: TimedBoot[]): Array<[string, TimedBoot[]]> {
  return [...groupBy(boots, ({ file }) => folderOf(file))]
    .flatMap(([folder, own]): Array<[string, TimedBoot[]]> => {
      const isOneAircraft = folder !== "" && !overlap(own) && own.every(({ systemId }) => systemId === own[0].systemId);
      return isOneAircraft ? [[folder, own]] : [...groupBy(own, ({ file }) => file)];
    })
    .sort(([a], [b]) => naturally(a, b));
}

function folderOf(file: string): string {
  const folders = file.split("/").slice(0, -1);
  return folders.filter((folder) => !CARD_FOLDER.test(folder)).join("/");
}

/** The last one, or NaN. */
function numberIn(name: string): number {
  return Number(name.replace(LOG_NUMBERS, "").match(/\d+/g)?.at(-1));
}

/** They are in the order of their starts. */
function overlap(boots: TimedBoot[]): boolean {
  return boots.some(
    ({ fromMs, shiftMs }, at) =>
      at > 0 && boots[at - 1].toMs + boots[at - 1].shiftMs - (fromMs + shiftMs) > MOST_OVERLAP_MS,
  );
}

function groupBy<Key>(boots: TimedBoot[], keyOf: (boot: TimedBoot) => Key): Map<Key, TimedBoot[]> {
  const groups = new Map<Key, TimedBoot[]>();
  for (const boot of boots) {
    const key = keyOf(boot);
    if (!groups.get(key)?.push(boot)) groups.set(key, [boot]);
  }
  return groups;
}
