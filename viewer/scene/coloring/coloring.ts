import type { Deviations, Roster } from "#client/index.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import type { PictureHealth } from "#session/link/picture-health.ts";
import type { Picture } from "#session/picture/picture.ts";
import { MARK, type ShownSwarm } from "#session/swarm/shown-swarm.ts";
import { BANDS, bandIndexOf, type CodedScheme, TONES, type ToneName } from "./bands.ts";
import { batteryToneOf, HEALTH_TONES, PART_USED_PERCENT } from "./health-tones.ts";

type Slots = Pick<ShownSwarm, "count" | "ids" | "marks" | "placedAtMs">;

interface Readings {
  roster: Pick<Roster, "aircraftIds" | "batteryPercents" | "gpsFixes">;
  health: PictureHealth;
  deviations: Deviations | undefined;
  /** On the clock of the frames. */
  nowMs: number;
}

/** What the picture is coloured by at this moment. It subscribes to nothing. */
export function readingsOf(picture: Picture): Readings {
  const [roster, health, deviations] = [picture.roster.peek(), picture.health.peek(), picture.deviations.peek()];
  return { roster, health, deviations, nowMs: picture.timeMs() };
}

/** Colours the swarm by a value, such as battery, in place of its LEDs. */
export class Coloring {
  /** Red, green, blue and the sign for each slot of the swarm. */
  readonly tints = new Uint8Array(MAX_DRONES * 4);
  /** The drawn drones in each band of the scheme last painted, and then the unknown. Lost ones are left out. */
  tally: { scheme: CodedScheme; counts: number[] } | undefined;
  readonly #tintWords = new Int32Array(this.tints.buffer);
  readonly #valueOfId = new Float32Array(MAX_DRONES);

  /** Returns whether any tint changed. */
  paint(scheme: CodedScheme, swarm: Slots, readings: Readings): boolean {
    const { deviations, nowMs } = readings;
    const bands = BANDS[scheme];
    const tones = [...bands.map(({ tone }) => TONES[tone]), TONES.unknown];
    const words = new Int32Array(Uint8Array.from(tones.flatMap(({ rgb, sign }) => [...rgb, sign])).buffer);
    const counts = tones.map(() => 0);
    const valueOfId = this.#valueOfId.fill(NaN);
    if (scheme === "health") this.#readHealth(readings);
    if (scheme === "battery") this.#readBatteries(readings);
    if (scheme === "fix") this.#readFixes(readings);
    if (scheme === "deviation" && deviations) this.#readDeviations(deviations);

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

  #readHealth({ health }: Readings): void {
    for (const { state, ids } of health.groups) this.#fill(ids, rankOf("health", HEALTH_TONES[state]));
  }

  #readBatteries({ health, roster: { aircraftIds, batteryPercents } }: Readings): void {
    for (const { reasons, ids } of health.groups) this.#fill(ids, rankOf("battery", batteryToneOf(reasons)));
    const [best, good] = [rankOf("battery", "best"), rankOf("battery", "good")];
    for (let row = 0; row < aircraftIds.length; row++) {
      const id = aircraftIds[row];
      if (this.#valueOfId[id] === best && batteryPercents[row] < PART_USED_PERCENT) this.#valueOfId[id] = good;
    }
  }

  #readFixes({ health, roster: { aircraftIds, gpsFixes } }: Readings): void {
    for (let row = 0; row < aircraftIds.length; row++) {
      if (health.hasTelemetry(aircraftIds[row])) this.#valueOfId[aircraftIds[row]] = gpsFixes[row];
    }
  }

  #readDeviations({ ids, deviationsM, maxDeviationM }: Deviations): void {
    for (let row = 0; row < ids.length; row++) this.#valueOfId[ids[row]] = deviationsM[row] / maxDeviationM;
  }

  #fill(ids: Uint16Array, value: number): void {
    for (let index = 0; index < ids.length; index++) this.#valueOfId[ids[index]] = value;
  }
}

/** −1, which is in no band, for the unknown. */
function rankOf(scheme: "health" | "battery", tone: ToneName): number {
  return BANDS[scheme].findIndex((band) => band.tone === tone);
}
