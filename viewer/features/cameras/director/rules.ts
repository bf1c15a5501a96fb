import * as z from "zod/mini";
import { DIRECTOR_SHOTS } from "#contract/api/view-schemas.ts";
import { READINGS, type Reading } from "./readings.ts";
import { strings } from "./strings.ts";

const LONGEST_S = 3600;
const MOST_ENTRIES = 100;

// Each `error` is a function, so that it is worded in the language of the moment.
const limit = z.optional(z.number({ error: () => strings().number }));
const name = z.string({ error: () => strings().name }).check(z.minLength(1));

/** It has `above` or `below`. `until` adds hysteresis: once met, it holds until the value is back past that. */
const condition = objectOf({
  reading: oneOf(Object.keys(READINGS) as Reading[]),
  above: limit,
  below: limit,
  until: limit,
}).check(
  z.superRefine(({ above, below, until = above ?? below ?? 0 }, context) => {
    const report = (message: string, ...path: string[]): void => context.addIssue({ code: "custom", message, path });
    if ((above === undefined) === (below === undefined)) report(strings().side);
    else if (above !== undefined && until > above) report(strings().untilAbove(above), "until");
    else if (below !== undefined && until < below) report(strings().untilBelow(below), "until");
  }),
);
export type Condition = z.infer<typeof condition>;

/** The last step may leave `forS` out, and then lasts as long as the conditions hold. */
const step = objectOf({ shot: oneOf(DIRECTOR_SHOTS), forS: z.optional(secondsFrom(0)) });

const rule = objectOf({
  name,
  /** Unset, it is for both. */
  subject: z.optional(oneOf(["drone", "group"])),
  /** The name of the cue that triggers it, or "*" for any. */
  cue: z.optional(name),
  /** All must hold. */
  when: z.optional(listOf(condition)),
  /** For how long they must hold first. */
  debounceS: z.optional(secondsFrom(0)),
  shots: z.prefault(listOf(step).check(z.refine((steps) => steps.length > 0, { error: () => strings().noShots })), []),
  /** Loops the shots for as long as the conditions hold. */
  repeat: z.optional(oneOf([true, false])),
});
export type Rule = z.infer<typeof rule>;

export const ruleTable = objectOf({
  minimumStayS: secondsFrom(0.1),
  /** For how long no rule overrides a person's choice. */
  personHoldS: secondsFrom(0),
  /** The first rule that applies wins. */
  rules: listOf(rule),
}).check(
  z.superRefine(({ minimumStayS, rules }, context) => {
    for (const [row, { shots, repeat }] of rules.entries()) {
      for (const [index, { forS }] of shots.entries()) {
        const path = ["rules", row, "shots", index, "forS"];
        const report = (message: string): void => context.addIssue({ code: "custom", message, path });
        if (forS === undefined && (repeat || index < shots.length - 1)) report(strings().untimed);
        if (forS !== undefined && forS < minimumStayS) report(strings().shortStep(minimumStayS));
      }
    }
  }),
);
export type RuleTable = z.infer<typeof ruleTable>;

export const DEFAULT_RULES: RuleTable = {
  minimumStayS: 2,
  personHoldS: 15,
  rules: [
    {
      name: "bank",
      subject: "drone",
      when: [{ reading: "bankDeg", above: 30, until: 20 }],
      debounceS: 0.2,
      shots: [{ shot: "wing", forS: 2 }],
    },
    {
      name: "cue",
      subject: "drone",
      cue: "*",
      shots: [{ shot: "overhead", forS: 3 }, { shot: "targetLock", forS: 5 }, { shot: "follow" }],
    },
    {
      name: "point of interest",
      subject: "drone",
      when: [{ reading: "pointOfInterestM", below: 50, until: 65 }],
      debounceS: 0.2,
      shots: [{ shot: "targetLock" }],
    },
    {
      name: "waypoint",
      subject: "drone",
      when: [{ reading: "waypointM", below: 50, until: 65 }],
      debounceS: 0.2,
      shots: [{ shot: "targetLock" }],
    },
    {
      name: "hover",
      subject: "drone",
      when: [
        { reading: "speedMps", below: 1, until: 1.5 },
        { reading: "bankDeg", below: 5, until: 8 },
      ],
      debounceS: 1.5,
      shots: [{ shot: "cockpit", forS: 4 }, { shot: "follow" }],
    },
    {
      name: "long straight",
      subject: "drone",
      when: [
        { reading: "speedMps", above: 3, until: 2 },
        { reading: "turnDegPerS", below: 5, until: 10 },
      ],
      debounceS: 8,
      shots: [
        { shot: "overhead", forS: 6 },
        { shot: "follow", forS: 8 },
        { shot: "cockpit", forS: 5 },
        { shot: "follow", forS: 8 },
      ],
      repeat: true,
    },
    { name: "show cue", subject: "group", cue: "*", shots: [{ shot: "audience", forS: 8 }] },
    {
      name: "show",
      subject: "group",
      shots: [
        { shot: "audience", forS: 12 },
        { shot: "orbit", forS: 14 },
      ],
      repeat: true,
    },
  ],
};

function objectOf<Shape extends z.core.$ZodShape>(shape: Shape) {
  const error = ({ code }: { code: string }): string =>
    strings()[code === "unrecognized_keys" ? "field" : "object"](Object.keys(shape));
  return z.strictObject(shape, { error });
}

/** The length is checked first, so that a huge list makes one fault. */
function listOf<Entry extends z.ZodMiniType>(entry: Entry) {
  const list = z.array(z.any(), { error: () => strings().list(MOST_ENTRIES) }).check(z.maxLength(MOST_ENTRIES));
  return z.pipe(list, z.array(entry));
}

function oneOf<const Values extends readonly (string | boolean)[]>(values: Values) {
  return z.literal(values, { error: () => strings().oneOf(values) });
}

function secondsFrom(leastS: number) {
  return z.number({ error: () => strings().seconds(leastS, LONGEST_S) }).check(z.gte(leastS), z.lte(LONGEST_S));
}
