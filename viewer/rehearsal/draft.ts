import type { AirframeName, Conditions } from "../../lib/simulation/conditions.ts";
import { numberFromText } from "../language/quantities.ts";

/** What the gateway takes. Its schema is not imported, which keeps zod out of the page. */
export const RANGES = {
  windMps: [0, 60],
  windFromDeg: [-360, 360],
  gustMps: [0, 40],
  gpsNoiseM: [0, 20],
  seed: [0, 2 ** 32 - 1],
} as const;
export type Quantity = keyof typeof RANGES;
export const QUANTITIES = Object.keys(RANGES) as Quantity[];

/** What has been typed over the simulator's conditions. */
export type Draft = Partial<Record<Quantity, string>> & { airframe?: AirframeName };

export function draftOf(conditions: Conditions): Draft {
  const texts = QUANTITIES.map((quantity) => [quantity, `${conditions[quantity]}`]);
  return { ...Object.fromEntries(texts), airframe: conditions.airframe };
}

/** A field that holds no fit number is a fault, and leaves its condition as it was. */
export function readDraft(draft: Draft, base: Conditions): { conditions: Conditions; faults: Quantity[] } {
  const conditions = { ...base, airframe: draft.airframe ?? base.airframe };
  const faults: Quantity[] = [];
  for (const quantity of QUANTITIES) {
    const text = draft[quantity];
    if (text === undefined) continue;
    const value = numberFromText(text);
    const [least, most] = RANGES[quantity];
    if (value >= least && value <= most && (quantity !== "seed" || Number.isInteger(value)))
      conditions[quantity] = value;
    else faults.push(quantity);
  }
  return { conditions, faults };
}

/** Seconds, or a time as the clock shows it: `65.3`, `1:05.3`. NaN for anything else. */
export function showTimeFromText(text: string): number {
  const parts = text.normalize("NFKC").split(":").map(numberFromText);
  const isTime = parts.length <= 3 && parts.every((part, at) => part >= 0 && (at === 0 || part < 60));
  return isTime ? parts.reduce((sum, part) => sum * 60 + part) : NaN;
}
