import type { Roster } from "../../client/index.ts";
import { UNKNOWN_BYTE } from "../../lib/api/words.ts";
import { ID_COUNT, MARK, type ShownSwarm } from "../swarm/shown-swarm.ts";
import { BANDS, bandIndexOf, type CodedScheme, TONES } from "./bands.ts";

type Health = Pick<Roster, "aircraftIds" | "batteryPercents" | "gpsFixes">;

/** The swarm's colours when they stand for something other than its LEDs. */
export class Coloring {
  /** Red, green, blue and the sign for each slot of the swarm. */
  readonly tints = new Uint8Array(ID_COUNT * 4);
  /** The drawn drones in each band of the scheme last painted, and then the unknown. Lost ones are left out. */
  tally: { scheme: CodedScheme; counts: number[] } | undefined;
  readonly #tintWords = new Int32Array(this.tints.buffer);
  readonly #byteOfId = new Uint8Array(ID_COUNT);

  /** `nowMs` is on the gateway's clock. Returns whether any tint changed. */
  paint(scheme: CodedScheme, swarm: ShownSwarm, health: Health, nowMs: number): boolean {
    const bands = BANDS[scheme];
    const tones = [...bands.map(({ tone }) => TONES[tone]), TONES.unknown];
    const words = new Int32Array(Uint8Array.from(tones.flatMap(({ rgb, sign }) => [...rgb, sign])).buffer);
    const counts = tones.map(() => 0);
    const byteOfId = this.#byteOfId.fill(UNKNOWN_BYTE);
    const bytes = scheme === "battery" ? health.batteryPercents : health.gpsFixes;
    for (let index = 0; index < health.aircraftIds.length; index++) byteOfId[health.aircraftIds[index]] = bytes[index];

    let difference = 0;
    for (let slot = 0; slot < swarm.count; slot++) {
      const id = swarm.ids[slot];
      const band = bandIndexOf(bands, scheme === "age" ? Math.max(0, nowMs - swarm.placedAtMs(id)) : byteOfId[id]);
      difference |= this.#tintWords[slot] ^ words[band];
      this.#tintWords[slot] = words[band];
      if (swarm.marks[slot] < MARK.lost) counts[band]++;
    }
    this.tally = { scheme, counts };
    return difference !== 0;
  }
}
