import { anchorIn, FLIGHT_PATH_DEFAULTS, STEP_RANGES } from "#contract/api/flight-path-options.ts";
import type { RouteOptions } from "#contract/api/flight-path-schemas.ts";
import { locationFromText } from "#ui/forms/place.ts";
import { numberFromText } from "#ui/language/quantities.ts";

export type Step = keyof typeof STEP_RANGES;

/** What the dialog holds. A step that is off keeps its text. */
export interface FlightPathForm {
  track: string;
  anchor: string;
  encoding?: string | undefined;
  denoise: NonNullable<RouteOptions["denoise"]>;
  spline: boolean;
  attitude: boolean;
  steps: Record<Step, { isOn: boolean; text: string }>;
}

export const FIRST_FORM: FlightPathForm = {
  track: "",
  anchor: "",
  denoise: FLIGHT_PATH_DEFAULTS.denoise,
  spline: FLIGHT_PATH_DEFAULTS.spline,
  attitude: FLIGHT_PATH_DEFAULTS.attitude,
  steps: {
    toleranceM: { isOn: true, text: `${FLIGHT_PATH_DEFAULTS.toleranceM}` },
    speedMps: { isOn: false, text: "5" },
    maxClimbMps: { isOn: false, text: "3" },
    maxTurnDegPerS: { isOn: false, text: "60" },
    aboveTerrainM: { isOn: false, text: "30" },
  },
};

export function withStep(
  form: FlightPathForm,
  step: Step,
  change: Partial<FlightPathForm["steps"][Step]>,
): FlightPathForm {
  return { ...form, steps: { ...form.steps, [step]: { ...form.steps[step], ...change } } };
}

/** The options count only if no field is `invalid`. */
export function readForm(form: FlightPathForm): { options: RouteOptions; invalid: Array<Step | "anchor" | "track"> } {
  const { denoise, spline, attitude } = form;
  const options: RouteOptions = { denoise, spline, attitude, toleranceM: 0 };
  const invalid: Array<Step | "anchor" | "track"> = [];
  for (const step of Object.keys(STEP_RANGES) as Step[]) {
    if (!form.steps[step].isOn) continue;
    const [least, most] = STEP_RANGES[step];
    const value = numberFromText(form.steps[step].text);
    if (value >= least && value <= most) options[step] = value;
    else invalid.push(step);
  }
  if (form.encoding) options.encoding = form.encoding;
  const anchor = locationFromText(form.anchor) ?? "";
  if (anchorIn(anchor)) options.anchor = anchor;
  else if (form.anchor.trim()) invalid.push("anchor");
  const track = numberFromText(form.track);
  if (Number.isInteger(track) && track >= 1) options.track = track;
  else if (form.track.trim()) invalid.push("track");
  return { options, invalid };
}
