import type { FleetStart } from "#contract/api/show-schemas.ts";
import { codesOf } from "#contract/telemetry/field.ts";
import { TELEMETRY } from "#contract/telemetry/fields.ts";
import type { TelemetrySamples } from "#contract/telemetry/samples.ts";

/** After this long, what an aircraft said is no longer known to hold. */
const FRESH_MS = 5000;
/** After this long, a silent aircraft is taken to be switched off. */
const FORGOTTEN_MS = 30_000;
/** Start times that a radio signal has set are a little apart. */
const SAME_START_MS = 500;
/** A second is lost in rounding, and the fleet's clock may itself be a second out. */
const SAME_CLOCK_S = 2.5;

type Scope = keyof FleetStart["authorisation"];
const SCOPES = new Map(Object.entries(codesOf(TELEMETRY.authorisation)).map(([word, code]) => [code, word as Scope]));

interface Aircraft {
  id: number;
  heardAtMs: number;
  scope: Scope;
  scopeAtMs: number;
  clockS: number;
  clockAtMs: number;
  startGpsMs: number;
}

const UNHEARD: Omit<Aircraft, "id"> = {
  heardAtMs: -Infinity,
  scope: "unknown",
  scopeAtMs: -Infinity,
  clockS: TELEMETRY.showClockS.unknown,
  clockAtMs: -Infinity,
  startGpsMs: TELEMETRY.showStartGpsMs.unknown,
};

/** What every aircraft says of the start. The fleet's clock is a majority's, and this counts those whom it outvotes. */
export class StartTally {
  readonly #aircraft = new Map<number, Aircraft>();

  hear(heardIds: Iterable<number>, samples: TelemetrySamples, atMs: number): void {
    for (const id of heardIds) this.#heard(id, atMs);
    const { authorisation, showClockS, showStartGpsMs } = samples;
    authorisation?.ids.forEach((id, row) => {
      const aircraft = this.#heard(id, atMs);
      aircraft.scope = SCOPES.get(authorisation.values[row]) ?? "unknown";
      aircraft.scopeAtMs = atMs;
    });
    showClockS?.ids.forEach((id, row) => {
      const aircraft = this.#heard(id, atMs);
      aircraft.clockS = showClockS.values[row];
      aircraft.clockAtMs = atMs;
    });
    showStartGpsMs?.ids.forEach((id, row) => {
      this.#heard(id, atMs).startGpsMs = showStartGpsMs.values[row];
    });
  }

  clear(): void {
    this.#aircraft.clear();
  }

  /** `clockS` is the fleet's running clock at `nowMs`. Every differing id is listed. Unset if no aircraft is heard. */
  count(clockS: number | null, nowMs: number): FleetStart | undefined {
    const authorisation = { live: 0, rehearsal: 0, lights: 0, none: 0, unknown: 0 };
    const timed: Aircraft[] = [];
    let withoutStart = 0;
    for (const aircraft of this.#aircraft.values()) {
      if (nowMs - aircraft.heardAtMs > FORGOTTEN_MS) {
        this.#aircraft.delete(aircraft.id);
        continue;
      }
      authorisation[nowMs - aircraft.scopeAtMs > FRESH_MS ? "unknown" : aircraft.scope]++;
      if (nowMs - aircraft.clockAtMs > FRESH_MS) continue;
      if (aircraft.clockS === UNHEARD.clockS) withoutStart++;
      else timed.push(aircraft);
    }
    if (this.#aircraft.size === 0) return undefined;
    const differingIds = clockS === null ? [] : differingOf(timed, nowMs - clockS * 1000);
    const { size } = this.#aircraft;
    return { clockS, aircraft: size, authorisation, withoutStart, differing: differingIds.length, differingIds };
  }

  #heard(id: number, atMs: number): Aircraft {
    let aircraft = this.#aircraft.get(id);
    if (!aircraft) {
      aircraft = { id, ...UNHEARD };
      this.#aircraft.set(id, aircraft);
    }
    aircraft.heardAtMs = atMs;
    return aircraft;
  }
}

/** The stated start time is the finer test. The clock also shows an aircraft that states none, or whose time is wrong. */
function differingOf(timed: Aircraft[], startsAtMs: number): number[] {
  const isInStep = ({ clockS, clockAtMs }: Aircraft): boolean =>
    Math.abs(clockS - (clockAtMs - startsAtMs) / 1000) <= SAME_CLOCK_S;
  const isStated = ({ startGpsMs }: Aircraft): boolean => startGpsMs !== UNHEARD.startGpsMs;
  const stating = timed.filter((aircraft) => isInStep(aircraft) && isStated(aircraft));
  const usualMs = new Uint32Array(stating.map(({ startGpsMs }) => startGpsMs)).sort()[(stating.length - 1) >> 1];
  const differs = (aircraft: Aircraft): boolean =>
    !isInStep(aircraft) || (isStated(aircraft) && Math.abs(aircraft.startGpsMs - usualMs) > SAME_START_MS);
  return timed
    .filter(differs)
    .map(({ id }) => id)
    .sort((a, b) => a - b);
}
