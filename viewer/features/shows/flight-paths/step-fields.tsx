import type { JSX } from "preact";
import { useId } from "preact/hooks";
import { DENOISERS, STEP_RANGES } from "#contract/api/flight-path-options.ts";
import { EncodingChoice } from "#ui/forms/automatic-choice.tsx";
import { TextField } from "#ui/forms/text-field.tsx";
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
  const denoiseId = useId();
  const toggle = (name: "spline" | "attitude"): JSX.Element => (
    <label class="route-switch">
      <input type="checkbox" checked={form[name]} onChange={() => onChange({ ...form, [name]: !form[name] })} />
      {text[name]}
    </label>
  );
  const row = (step: Step): JSX.Element => {
    const { isOn, text: typed } = form.steps[step];
    const { label, value, unit } = text.steps[step];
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
        <input
          type="text"
          name={step}
          inputMode="decimal"
          autocomplete="off"
          aria-label={value}
          aria-invalid={typed !== "" && invalid.includes(step)}
          disabled={!isOn}
          value={typed}
          onInput={(event) => onChange(withStep(form, step, { text: event.currentTarget.value }))}
        />
        <span class="hint">{unit}</span>
        {typed !== "" && invalid.includes(step) && (
          <span class="hint error" role="alert">
            {text.range(STEP_RANGES[step][0], STEP_RANGES[step][1])}
          </span>
        )}
      </div>
    );
  };
  return (
    <div class="route-steps">
      <h3>{text.shape}</h3>
      <div class="route-choice">
        <label for={denoiseId}>{text.denoise}</label>
        <select
          id={denoiseId}
          value={form.denoise}
          onChange={(event) => onChange({ ...form, denoise: DENOISERS[event.currentTarget.selectedIndex] })}
        >
          {DENOISERS.map((denoiser) => (
            <option key={denoiser} value={denoiser}>
              {text.denoisers[denoiser]}
            </option>
          ))}
        </select>
      </div>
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
        complaint={invalid.includes("anchor") && text.badAnchor}
        onInput={(anchor) => onChange({ ...form, anchor })}
      />
      <TextField
        label={text.track}
        example={text.longest}
        value={form.track}
        complaint={invalid.includes("track") && text.badTrack}
        onInput={(track) => onChange({ ...form, track })}
      />
      <EncodingChoice value={form.encoding} onChange={(encoding) => onChange({ ...form, encoding })} />
    </div>
  );
}
