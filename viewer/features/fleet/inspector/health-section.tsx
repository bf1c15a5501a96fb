import type { JSX } from "preact";
import type { Drone } from "#client/index.ts";
import { reasonOf } from "#contract/health/reasons.ts";
import { TELEMETRY_FIELDS } from "#contract/telemetry/fields.ts";
import { jsonValueIn } from "#contract/telemetry/json.ts";
import { HEALTH_TONES } from "#scene/coloring/health-tones.ts";
import { useSession } from "#session/session.ts";
import { Slot } from "#session/slots/slots.tsx";
import { language } from "#ui/language/strings.ts";
import { Facts } from "#ui/widgets/facts.tsx";
import { HEALTH_LABELS } from "../coloring/health-labels.ts";
import { TelemetryValue } from "../coloring/telemetry-value.tsx";
import { ToneKey } from "../coloring/tone-key.tsx";
import { strings } from "./strings.ts";

/** The telemetry that is shown with health, and so nowhere else. */
export const HEALTH_FIELDS = (["flightMode", "showStage", "armed"] as const).flatMap((name) =>
  TELEMETRY_FIELDS.filter((field) => field.name === name),
);

export function HealthSection({ drone }: { drone: Drone }): JSX.Element {
  const { picture } = useSession();
  // While state is silent, the last answer stays until a request for the next has timed out.
  const isCurrent = picture.isHealthKnown.value;
  const health = isCurrent ? drone.health : null;
  const state = health?.state ?? "unknown";
  const text = strings();
  const silence = picture.isPast.value ? text.healthNotRecorded : text.healthSilent;
  return (
    <section class="health" aria-label={text.health}>
      <p class={`health-state ${HEALTH_TONES[state]}`}>
        <ToneKey tone={HEALTH_TONES[state]} />
        {HEALTH_LABELS[state][language.value]}
      </p>
      {!health && <p class="hint">{isCurrent ? text.noHealth : silence}</p>}
      {health && <Facts facts={telemetryFacts(drone, HEALTH_FIELDS)} />}
      {health?.reasons.map(({ code }) => (
        <Reason key={code} code={code} />
      ))}
    </section>
  );
}

function Reason({ code }: { code: string }): JSX.Element {
  const { severity, label, detail } = reasonOf(code);
  return (
    <div class="health-reason">
      <p>
        <b class={severity}>{label[language.value]}</b> <span class="hint">{detail[language.value]}</span>
      </p>
      <Slot name="reasonRemedies" props={{ code }} />
    </div>
  );
}

/** By their labels. */
export function telemetryFacts(drone: Drone, fields: typeof TELEMETRY_FIELDS): Record<string, JSX.Element> {
  const reasons = drone.health?.reasons.map(({ code }) => code);
  const facts: Record<string, JSX.Element> = {};
  for (const field of fields) {
    const value = jsonValueIn(drone, field);
    const isDoubted = field.name === "batteryPercent" && value !== null && drone.power?.percentTrusted === false;
    const label = isDoubted ? strings().doubtedBattery : field.label?.[language.value];
    if (label) facts[label] = <TelemetryValue field={field} value={value} reasons={reasons} />;
  }
  return facts;
}
