import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { type Limits, PRESETS } from "#client/index.ts";
import { type NumericLimits, PRESET_NAMES } from "#contract/limits/safety-limits.ts";
import { useSession } from "#session/session.ts";
import { Fields, Form } from "#ui/forms/form.tsx";
import { Unsaved } from "#ui/forms/unsaved.tsx";
import { Invalid, useForm } from "#ui/forms/use-form.ts";
import { numberFromText } from "#ui/language/quantities.ts";
import { ToggleButtons } from "#ui/widgets/toggle-buttons.tsx";
import { limitsDraftOf, limitsStoreOf, ownerChoicesOf } from "./limits-store.ts";
import { strings } from "./strings.ts";

type Name = keyof NumericLimits;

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

/** Nothing applies before Save, so a half-typed limit raises no alarm. Only the fields that differ are sent. */
export function NumbersForm({ owner, limits }: { owner: string; limits: Limits }): JSX.Element {
  const session = useSession();
  const text = strings();
  const fieldOf = ({ name, unit, isSigned }: (typeof FIELDS)[number]) => ({
    label: text.fields[name],
    unit,
    hint: name === "minNavAltitudeM" || name === "minAltitudeM" ? text.hints[name] : undefined,
    example: name === "minAltitudeM" ? text.automatic : "",
    saved: `${limits[name] ?? ""}`,
    parse(typed: string): number | null | Invalid {
      const value = limitFromText(name, typed);
      if (Number.isNaN(value)) return new Invalid(text.notANumber(text.fields[name]));
      return (value ?? 0) < 0 && !isSigned ? new Invalid(text.negative(text.fields[name])) : value;
    },
  });
  const draft = limitsDraftOf(session, owner);
  const entered = (name: Name): number | null => {
    const typed = draft.value[name];
    return typed === undefined ? limits[name] : limitFromText(name, typed);
  };
  const changed = FIELDS.map(({ name }) => name).filter((name) => entered(name) !== limits[name]);
  const submit = () =>
    limitsStoreOf(session).change(owner, Object.fromEntries(changed.map((name) => [name, entered(name)])));
  const fields = Object.fromEntries(FIELDS.map((field) => [field.name, fieldOf(field)]));
  const form = useForm(fields, { draft, submit, validatesEarly: true });
  useLayoutEffect(form.command.dismiss, [draft.value]);
  const preset = PRESET_NAMES.find((preset) => FIELDS.every(({ name }) => entered(name) === PRESETS[preset][name]));
  const stayOnOwner = (): void => {
    ownerChoicesOf(session).limits.value = owner;
  };
  const fillFrom = (preset: keyof typeof PRESETS): void => {
    stayOnOwner();
    form.edit(Object.fromEntries(FIELDS.map(({ name }) => [name, `${PRESETS[preset][name] ?? ""}`])));
  };
  return (
    <Form class="field" submit={form.submit} onInput={stayOnOwner}>
      <div class="chips presets">
        <span>{text.preset}</span>
        <ToggleButtons
          options={PRESET_NAMES}
          value={preset}
          labelOf={(name) => text.presets[name]}
          onChange={fillFrom}
        />
      </div>
      <Fields form={form} isInline />
      {changed.length > 0 && <Unsaved form={form} />}
    </Form>
  );
}

function limitFromText(name: Name, text: string): number | null {
  return name === "minAltitudeM" && !text.trim() ? null : numberFromText(text);
}
