import { expect, test } from "vitest";
import { STEP_RANGES } from "#contract/api/flight-path-options.ts";
import { routeOptions } from "#contract/api/flight-path-schemas.ts";
import { FIRST_FORM, readForm, type Step, withStep } from "./flight-path-form.ts";

test("the dialog takes exactly the values that the gateway takes", () => {
  for (const [step, [least, most]] of Object.entries(STEP_RANGES)) {
    for (const text of [least - 0.001, least, most, most + 0.001].map(String)) {
      const { invalid } = readForm(withStep(FIRST_FORM, step as Step, { isOn: true, text }));
      expect(invalid.length === 0, `${step} ${text}`).toBe(routeOptions.safeParse({ [step]: text }).success);
    }
  }
});

test("a step that is off is not asked for, and an origin may be typed on a Chinese keyboard", () => {
  const form = withStep({ ...FIRST_FORM, anchor: "39.9，116.4" }, "toleranceM", { isOn: false, text: "x" });
  const options = { denoise: "none", spline: true, attitude: true, toleranceM: 0, anchor: "39.9,116.4" };
  expect(readForm(form)).toEqual({ options, invalid: [] });
});
