import type { JSX } from "preact";
import { DENOISERS, STEP_RANGES } from "#contract/api/flight-path-options.ts";
import { EncodingChoice } from "#ui/forms/automatic-choice.tsx";
import { Choice } from "#ui/forms/choice.tsx";
import { DatumChoice } from "#ui/forms/datum-choice.tsx";
import { TextField, TextInput } from "#ui/forms/text-field.tsx";
import { Alert } from "#ui/widgets/alert.tsx";
import { type FlightPathForm, readForm, type Step, withStep } from "./flight-path-form.ts";
import { strings } from "./strings.ts";

interface Props {
  form: FlightPathForm;
  isUntimed: boolean;
  onChange(form: FlightPathForm): void;
}

/** Every step's switch and value. */
export function StepFields({ form, isUntimed, onChange }: Props): JSX.Element {
  const text = strings();
  const { invalid } = readForm(form);
  const toggle = (name: "spline" | "attitude"): JSX.Element => (
    <label class="route-switch">
      <input type="checkbox" checked={form[name]} onChange={() => onChange({ ...form, [name]: !form[name] })} />
      {text[name]}
    </label>
  );
  const row = (step: Step): JSX.Element => {
    const { isOn, text: typed } = form.steps[step];
    const { label, value, unit } = text.steps[step];
    const isInvalid = typed !== "" && invalid.includes(step);
    return (
      <div class="number-row">
        <label class="route-switch">
          <input
            type="checkbox"
            checked={isOn}
            disabled={step === "speedMps" && isUntimed}
            onChange={() => onChange(withStep(form, step, { isOn: !isOn }))}
          />
          {label}
        </label>
        <TextInput
          name={step}
          inputMode="decimal"
          aria-label={value}
          isInvalid={isInvalid}
          disabled={!isOn}
          value={typed}
          onInput={(text) => onChange(withStep(form, step, { text }))}
        />
        <span class="hint">{unit}</span>
        <Alert look="hint error" text={isInvalid && text.range(STEP_RANGES[step][0], STEP_RANGES[step][1])} />
      </div>
    );
  };
  return (
    <div class="route-steps">
      <h3>{text.shape}</h3>
      <Choice
        look="route-choice"
        label={text.denoise}
        options={DENOISERS}
        names={text.denoisers}
        value={form.denoise}
        onChange={(denoise) => onChange({ ...form, denoise })}
      />
      {row("toleranceM")}
      {toggle("spline")}
      {row("aboveTerrainM")}
      <h3>{text.flight}</h3>
      {row("speedMps")}
      <p class="hint">{isUntimed ? text.untimed : form.steps.speedMps.isOn ? text.ownSpeed : text.logTiming}</p>
      {row("maxClimbMps")}
      {row("maxTurnDegPerS")}
      {toggle("attitude")}
      <h3>{text.source}</h3>
      <TextField
        label={text.anchor}
        example={text.firstFix}
        value={form.anchor}
        error={invalid.includes("anchor") && text.badAnchor}
        onInput={(anchor) => onChange({ ...form, anchor })}
      />
      <DatumChoice text={form.anchor} onChange={(anchor) => onChange({ ...form, anchor })} />
      <TextField
        label={text.track}
        example={text.longest}
        value={form.track}
        error={invalid.includes("track") && text.badTrack}
        onInput={(track) => onChange({ ...form, track })}
      />
      <EncodingChoice value={form.encoding} onChange={(encoding) => onChange({ ...form, encoding })} />
    </div>
  );
}
