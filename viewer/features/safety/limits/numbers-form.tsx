import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { type Limits, PRESETS } from "#client/index.ts";
import { type NumericLimits, PRESET_NAMES } from "#contract/limits/safety-limits.ts";
import { perSession, useSession } from "#session/session.ts";
import { Refusal, useCommand } from "#ui/forms/command.tsx";
import { NumberRow } from "#ui/forms/number-row.tsx";
import { numberFromText } from "#ui/language/quantities.ts";
import { limitsStoreOf } from "./limits-store.ts";
import { strings } from "./strings.ts";

type Name = keyof NumericLimits;
type Typed = Partial<Record<Name, string>>;

const FIELDS: { name: Name; unit: string; isSigned?: boolean }[] = [
  { name: "minDistanceM", unit: "m" },
  { name: "minNavAltitudeM", unit: "m", isSigned: true },
  { name: "minAltitudeM", unit: "m", isSigned: true },
  { name: "maxAltitudeM", unit: "m", isSigned: true },
  { name: "maxSpeedHorizontalMps", unit: "m/s" },
  { name: "maxClimbMps", unit: "m/s" },
  { name: "maxDescentMps", unit: "m/s" },
  { name: "maxAccelerationMps2", unit: "m/s²" },
];

/** What is typed and not saved, by owner. */
const typedOf = perSession(() => signal<Partial<Record<string, Typed>>>({}));

/** Nothing applies before Save, so a half-typed limit raises no alarm. Only the fields that differ are sent. */
export function NumbersForm({ owner, limits }: { owner: string; limits: Limits }): JSX.Element {
  const session = useSession();
  const command = useCommand();
  const text = strings();
  const allTyped = typedOf(session);
  const typed = allTyped.value[owner] ?? {};
  const setTyped = (next: Typed): void => {
    allTyped.value = { ...allTyped.value, [owner]: next };
    command.dismiss();
  };
  const rows = FIELDS.map(({ name, unit, isSigned }) => {
    const value = typed[name] === undefined ? limits[name] : limitFromText(name, typed[name]);
    const complain = Number.isNaN(value) ? text.notANumber : (value ?? 0) < 0 && !isSigned ? text.negative : undefined;
    return { name, unit, value, complaint: complain?.(text.fields[name]) };
  });
  const changed = rows.filter(({ name, value }) => value !== limits[name]);
  const complaint = rows.find((row) => row.complaint)?.complaint;
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    command.run(async () => {
      await limitsStoreOf(session).change(owner, Object.fromEntries(changed.map(({ name, value }) => [name, value])));
      if (allTyped.value[owner] === typed) setTyped({});
    });
  };
  return (
    <form class="field" onSubmit={onSubmit}>
      <div class="chips presets">
        <span>{text.preset}</span>
        {PRESET_NAMES.map((preset) => (
          <button
            key={preset}
            type="button"
            class="raised"
            aria-pressed={rows.every(({ name, value }) => value === PRESETS[preset][name])}
            onClick={() =>
              setTyped(Object.fromEntries(FIELDS.map(({ name }) => [name, `${PRESETS[preset][name] ?? ""}`])))
            }
          >
            {text.presets[preset]}
          </button>
        ))}
      </div>
      {rows.map(({ name, unit, complaint }) => (
        <NumberRow
          key={name}
          label={text.fields[name]}
          unit={unit}
          hint={name === "minNavAltitudeM" || name === "minAltitudeM" ? text.hints[name] : undefined}
          placeholder={name === "minAltitudeM" ? text.automatic : ""}
          text={typed[name] ?? `${limits[name] ?? ""}`}
          isInvalid={!!complaint}
          onInput={(value) => setTyped({ ...typed, [name]: value })}
        />
      ))}
      {complaint && (
        <p class="error" role="alert">
          {complaint}
        </p>
      )}
      <Refusal error={command.error} />
      {changed.length > 0 && (
        <div class="actions unsaved">
          <span class="hint">{text.unsaved}</span>
          <button type="button" class="raised" onClick={() => setTyped({})}>
            {text.discard}
          </button>
          <button type="submit" class="primary" disabled={!!complaint} aria-busy={command.isRunning}>
            {text.save}
          </button>
        </div>
      )}
    </form>
  );
}

function limitFromText(name: Name, text: string): number | null {
  return name === "minAltitudeM" && !text.trim() ? null : numberFromText(text);
}
