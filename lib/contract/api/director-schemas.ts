// The director's rules and the pins that a show keeps.
import { z } from "zod";
import { LONGEST_LABEL, MOST_PINS, NEW_PIN, PIN_RANGES, type Pin, type PinNumber } from "../limits/pins.ts";
import { withDefaultRules } from "./default-director-rules.ts";
import { RULE_REMEDIES, ruleTableSchema } from "./director-rules.ts";
import { droneId, numberFrom, onOrOff } from "./field-schemas.ts";

const revision = z.int().describe("Of this part alone, and its ETag. 0 until the show has had one");
const ruleTable = ruleTableSchema(() => RULE_REMEDIES);

/** As it is given and stored. */
export const showDirector = z.strictObject(
  { rules: z.preprocess(withDefaultRules, z.nullable(ruleTable)).describe("A rule table, or null for none") },
  { error: "Give an object with rules" },
);
export const shownDirector = z.object({ revision, rules: z.nullable(ruleTable) });
export type ShowDirector = z.infer<typeof shownDirector>;

const amount = (name: PinNumber) => numberFrom(PIN_RANGES[name].min, PIN_RANGES[name].max).default(NEW_PIN[name]);
const toggle = (name: Exclude<keyof Pin, PinNumber | "label">) => onOrOff.default(NEW_PIN[name]);
const labelError = `Give text of at most ${LONGEST_LABEL} characters`;

const pin = z.strictObject(
  {
    droneId: droneId.describe("Its id in the show, whichever aircraft flies that slot"),
    isRunning: toggle("isRunning"),
    followsPosition: toggle("followsPosition"),
    followsRotation: toggle("followsRotation"),
    followsColor: toggle("followsColor"),
    positionSpeed: amount("positionSpeed"),
    rotationSpeed: amount("rotationSpeed"),
    hasLabel: toggle("hasLabel"),
    label: z.string({ error: labelError }).max(LONGEST_LABEL, labelError).default(NEW_PIN.label),
    hasTrail: toggle("hasTrail"),
    hasSparks: toggle("hasSparks"),
    hasLight: toggle("hasLight"),
    hasCamera: toggle("hasCamera"),
    isInset: toggle("isInset"),
    forwardM: amount("forwardM"),
    rightM: amount("rightM"),
    upM: amount("upM"),
    panDeg: amount("panDeg"),
    tiltDeg: amount("tiltDeg"),
    fieldOfViewDeg: amount("fieldOfViewDeg"),
  },
  { error: "Give an object with a droneId" },
) satisfies z.ZodType<Pin>;

const pins = z
  .array(pin, { error: "Give a list" })
  .max(MOST_PINS, { error: `Give at most ${MOST_PINS}`, abort: true })
  .superRefine((given, context) => {
    for (const [index, { droneId, isInset }] of given.entries()) {
      const refuse = (field: string, message: string) =>
        context.addIssue({ code: "custom", path: [index, field], message });
      const earlier = given.slice(0, index);
      if (earlier.some((other) => other.droneId === droneId)) refuse("droneId", "Give each drone one pin at most");
      if (isInset && earlier.some((other) => other.isInset)) refuse("isInset", "Make one pin the inset at most");
    }
  });

/** As they are given and stored. */
export const showPins = z.strictObject({ pins }, { error: "Give an object with pins" });
export const shownPins = z.object({ revision, pins });
export type ShowPins = z.infer<typeof shownPins>;

/** A script may send back what it read. Its `revision` then stands in for If-Match. */
export const directorChange = showDirector.extend({ revision: revision.optional() });
export const pinsChange = showPins.extend({ revision: revision.optional() });
