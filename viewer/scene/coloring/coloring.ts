import type { Deviations, Roster } from "#client/index.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { MARK, type ShownSwarm } from "#session/swarm/shown-swarm.ts";
import { BANDS, bandIndexOf, type CodedScheme, TONES } from "./bands.ts";

type Health = Pick<Roster, "aircraftIds" | "batteryPercents" | "gpsFixes">;

/** Colours the swarm by a value, such as battery, in place of its LEDs. */
export class Coloring {
  /** Red, green, blue and the sign for each slot of the swarm. */
  readonly tints = new Uint8Array(MAX_DRONES * 4);
  /** The drawn drones in each band of the scheme last painted, and then the unknown. Lost ones are left out. */
  tally: { scheme: CodedScheme; counts: number[] } | undefined;
  readonly #tintWords = new Int32Array(this.tints.buffer);
  readonly #valueOfId = new Float32Array(MAX_DRONES);

  /** `nowMs` is on the gateway's clock. Returns whether any tint changed. */
  paint(
    scheme: CodedScheme,
    swarm: ShownSwarm,
    health: Health,
    deviations: Deviations | undefined,
    nowMs: number,
  ): boolean {
    const bands = BANDS[scheme];
    const tones = [...bands.map(({ tone }) => TONES[tone]), TONES.unknown];
    const words = new Int32Array(Uint8Array.from(tones.flatMap(({ rgb, sign }) => [...rgb, sign])).buffer);
    const counts = tones.map(() => 0);
    const valueOfId = this.#valueOfId.fill(NaN);
    if (scheme === "battery") this.#spread(health.aircraftIds, health.batteryPercents, 1);
    if (scheme === "fix") this.#spread(health.aircraftIds, health.gpsFixes, 1);
    if (scheme === "deviation" && deviations)
      this.#spread(deviations.ids, deviations.deviationsM, deviations.maxDeviationM);

    let difference = 0;
    for (let slot = 0; slot < swarm.count; slot++) {
      const id = swarm.ids[slot];
      const band = bandIndexOf(bands, scheme === "age" ? Math.max(0, nowMs - swarm.placedAtMs(id)) : valueOfId[id]);
      difference |= this.#tintWords[slot] ^ words[band];
      this.#tintWords[slot] = words[band];
      if (swarm.marks[slot] < MARK.lost) counts[band]++;
    }
    this.tally = { scheme, counts };
    return difference !== 0;
  }

  #spread(ids: Uint16Array, values: Uint8Array | Float32Array, unit: number): void {
    for (let index = 0; index < ids.length; index++) this.#valueOfId[ids[index]] = values[index] / unit;
  }
}
