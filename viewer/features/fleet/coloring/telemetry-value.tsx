import type { JSX } from "preact";
import type { NamedField, TelemetryName } from "#contract/telemetry/fields.ts";
import type { JsonValue } from "#contract/telemetry/json.ts";
import { SIGN, TONES, toneOf } from "#scene/coloring/bands.ts";
import { NO_VALUE } from "#ui/language/quantities.ts";
import { language } from "#ui/language/strings.ts";
import { strings } from "./strings.ts";
import { ToneKey } from "./tone-key.tsx";

/** The fields that the swarm can be coloured by. A poor value of theirs is marked as it is on stage. */
const SCHEMES: Partial<Record<TelemetryName, "battery" | "fix">> = { batteryPercent: "battery", gpsFix: "fix" };

/** One value of a telemetry field, as the API gives it. */
export function TelemetryValue({ field, value }: { field: NamedField; value: JsonValue }): JSX.Element {
  const scheme = SCHEMES[field.name];
  const tone = scheme && toneOf(scheme, storedValueOf(field, value));
  if (!tone || TONES[tone].sign === SIGN.none) return <span>{textOf(field, value)}</span>;
  return (
    <span class={tone}>
      <ToneKey tone={tone} />
      {textOf(field, value)}
    </span>
  );
}

function textOf({ type, unit, valueLabels }: NamedField, value: JsonValue): string {
  if (value === null) return NO_VALUE;
  if (typeof value === "boolean") return value ? strings().yes : strings().no;
  if (typeof value === "string") return valueLabels?.[value]?.[language.value] ?? strings().unknown;
  const number = value.toFixed(type === Float32Array ? 1 : 0);
  return unit ? `${number}${unit === "%" ? "" : " "}${unit}` : number;
}

function storedValueOf({ values = [] }: NamedField, value: JsonValue): number {
  if (typeof value === "number") return value;
  const index = (values as readonly JsonValue[]).lastIndexOf(value);
  return index < 0 ? Number.NaN : index;
}
