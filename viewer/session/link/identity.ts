import { type Signal, signal } from "@preact/signals";
import { isStationId, tidyStationName } from "#contract/stream/station-label.ts";
import { defineStrings } from "#ui/language/strings.ts";

const strings = defineStrings(
  { unnamed: (code: string) => `Console ${code}` },
  { unnamed: (code) => `控制台 ${code}` },
);

const KEYS = { id: "swarmstage.stationId", name: "swarmstage.stationName" };

/**
 * This tab's station id and name. The id survives a reload; the name is also the default for the browser's next tab.
 */
export class Identity {
  readonly id: string;
  readonly name: Signal<string>;

  constructor() {
    const keptId = quietly(() => sessionStorage.getItem(KEYS.id));
    this.id = isStationId(keptId) ? keptId : randomId();
    // A duplicated tab gets a copy of sessionStorage, so the id is stored only while the page is unloaded.
    const takeId = (): unknown => quietly(() => sessionStorage.removeItem(KEYS.id));
    takeId();
    addEventListener("pageshow", takeId);
    addEventListener("pagehide", () => quietly(() => sessionStorage.setItem(KEYS.id, this.id)));

    const keptName = quietly(() => sessionStorage.getItem(KEYS.name) ?? localStorage.getItem(KEYS.name));
    this.name = signal(tidyStationName(keptName ?? "") || strings().unnamed(this.id.slice(0, 4).toUpperCase()));
  }

  /** A blank name changes nothing. */
  rename(text: string): void {
    const name = tidyStationName(text);
    if (!name) return;
    this.name.value = name;
    quietly(() => sessionStorage.setItem(KEYS.name, name));
    quietly(() => localStorage.setItem(KEYS.name, name));
  }
}

/** `crypto.randomUUID` is missing on plain HTTP. */
function randomId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Where storage is forbidden, the station is a new one after each reload. The settings panel says so. */
function quietly<Value>(useStorage: () => Value): Value | undefined {
  try {
    return useStorage();
  } catch {
    return undefined;
  }
}
