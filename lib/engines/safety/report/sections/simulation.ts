import type { Conditions } from "#contract/limits/simulation-conditions.ts";
import { clockText, idsText, plainNumber } from "../markup/figures.ts";
import { html } from "../markup/html.ts";
import { facts, type Section } from "../markup/parts.ts";
import type { ReportStrings } from "../markup/strings.ts";

export const simulation: Section = ({ simulated, strings }) => {
  if (!simulated) return null;
  const { conditions, failures } = simulated;
  const { label, why, seed, failures: names } = strings.simulated;
  return html`<div class="simulated"><p><strong>${label}</strong> ${why}</p>${facts([
    ...conditionFacts(conditions, strings),
    [seed, `${conditions.seed}`],
    ...failures.map(({ failure, droneIds, timeS = 0 }): [string, string] => [
      names[failure],
      `${idsText(droneIds, droneIds.length)} · ${clockText(timeS)}`,
    ]),
  ])}</div>`;
};

export function conditionFacts(conditions: Conditions, { drop }: ReportStrings): Array<[name: string, value: string]> {
  return [
    [drop.airframe, drop.airframes[conditions.airframe]],
    [drop.wind, drop.windFrom(conditions.windMps, conditions.windFromDeg)],
    [drop.gusts, `+${plainNumber(conditions.gustMps)} m/s`],
    [drop.gps, `${plainNumber(conditions.gpsNoiseM)} m`],
  ];
}
