import type { Conditions } from "../../../simulation/conditions.ts";
import { clockText, idsText, plainNumber } from "../figures.ts";
import { html } from "../html.ts";
import { facts, type Section } from "../parts.ts";
import type { Words } from "../words.ts";

export const simulation: Section = ({ simulated, words }) => {
  if (!simulated) return null;
  const { conditions, failures } = simulated;
  const { label, why, seed, failures: names } = words.simulated;
  return html`<div class="simulated"><p><strong>${label}</strong> ${why}</p>${facts([
    ...conditionFacts(conditions, words),
    [seed, `${conditions.seed}`],
    ...failures.map(({ failure, droneIds, timeS = 0 }): [string, string] => [
      names[failure],
      `${idsText(droneIds, droneIds.length)} · ${clockText(timeS)}`,
    ]),
  ])}</div>`;
};

export function conditionFacts(conditions: Conditions, { drop }: Words): Array<[name: string, value: string]> {
  return [
    [drop.airframe, drop.airframes[conditions.airframe]],
    [drop.wind, drop.windFrom(conditions.windMps, conditions.windFromDeg)],
    [drop.gusts, `+${plainNumber(conditions.gustMps)} m/s`],
    [drop.gps, `${plainNumber(conditions.gpsNoiseM)} m`],
  ];
}
