import { type AirframeName, CONDITION_RANGES, type Conditions } from "#contract/limits/simulation-conditions.ts";
import { numberFromText } from "#ui/language/quantities.ts";

export type Quantity = keyof typeof CONDITION_RANGES;
export const QUANTITIES = Object.keys(CONDITION_RANGES) as Quantity[];

/** What has been typed over the simulator's conditions. */
export type Draft = Partial<Record<Quantity, string>> & { airframe?: AirframeName };

export function draftOf(conditions: Conditions): Draft {
  const texts = QUANTITIES.map((quantity) => [quantity, `${conditions[quantity]}`]);
  return { ...Object.fromEntries(texts), airframe: conditions.airframe };
}

/** An invalid field is listed in `faults`, and leaves its condition unchanged. */
export function readDraft(draft: Draft, base: Conditions): { conditions: Conditions; faults: Quantity[] } {
  const conditions = { ...base, airframe: draft.airframe ?? base.airframe };
  const faults: Quantity[] = [];
  for (const quantity of QUANTITIES) {
    const text = draft[quantity];
    if (text === undefined) continue;
    const value = numberFromText(text);
    const [least, most] = CONDITION_RANGES[quantity];
    if (value >= least && value <= most && (quantity !== "seed" || Number.isInteger(value)))
      conditions[quantity] = value;
    else faults.push(quantity);
  }
  return { conditions, faults };
}
