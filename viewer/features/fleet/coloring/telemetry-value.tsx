import type { JSX } from "preact";
import type { NamedField } from "#contract/telemetry/fields.ts";
import type { JsonValue } from "#contract/telemetry/json.ts";
import { SIGN, TONES, type ToneName, toneOf } from "#scene/coloring/bands.ts";
import { batteryToneOf } from "#scene/coloring/health-tones.ts";
import { NO_VALUE } from "#ui/language/quantities.ts";
import { language } from "#ui/language/strings.ts";
import { strings } from "./strings.ts";
import { ToneKey } from "./tone-key.tsx";

interface Props {
  field: NamedField;
  value: JsonValue;
  /** Those of the drone's health, if it has any. */
  reasons: readonly string[] | undefined;
}

/** One value of a telemetry field, as the API gives it. A poor battery or fix is marked as it is on stage. */
export function TelemetryValue(props: Props): JSX.Element {
  const { field, value } = props;
  const tone = toneFor(props);
  if (!tone || TONES[tone].sign === SIGN.none) return <span>{textOf(field, value)}</span>;
  return (
    <span class={tone}>
      <ToneKey tone={tone} />
      {textOf(field, value)}
    </span>
  );
}

function toneFor({ field, value, reasons }: Props): ToneName | undefined {
  if (value === null) return undefined;
  if (field.name === "gpsFix") return toneOf("fix", storedValueOf(field, value));
  return field.name === "batteryPercent" || field.name === "batteryVoltageV" ? batteryToneOf(reasons) : undefined;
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
