// The director's rules. The page checks them too, so this uses zod's small build.
import * as z from "zod/mini";
import { SHOT_RANGES } from "../limits/shot-settings.ts";
import { DIRECTOR_SHOTS } from "./view-schemas.ts";

const LONGEST_S = 3600;
const MOST_ENTRIES = 100;

/** The quantities that a rule's condition can test. */
const READING_NAMES = [
  "speedMps",
  "climbMps",
  "accelerationMps2",
  "bankDeg",
  "pitchDeg",
  "turnDegPerS",
  "heightM",
  "waypointM",
  "pointOfInterestM",
] as const;

export type RuleTable = z.infer<ReturnType<typeof ruleTableSchema>>;
export type Rule = RuleTable["rules"][number];
export type Condition = NonNullable<Rule["when"]>[number];

/** What to do about each kind of mistake. */
export const RULE_REMEDIES = {
  object: (fields: string[]) => `Write an object in { }, with fields from: ${fields.join(", ")}.`,
  field: (fields: string[]) => `There is no such field. Remove it, or use one of: ${fields.join(", ")}.`,
  oneOf: (values: readonly unknown[]) => `Use one of: ${values.join(", ")}.`,
  seconds: (least: number, most: number) => `Give a number of seconds from ${least} to ${most}.`,
  range: (least: number, most: number) => `Give a number from ${least} to ${most}.`,
  list: (most: number) => `Write a list in [ ], of at most ${most} entries.`,
  untilAbove: (limit: number) => `It ends the condition, so make it at most the ${limit} of "above".`,
  untilBelow: (limit: number) => `It ends the condition, so make it at least the ${limit} of "below".`,
  shortStep: (stayS: number) => `No shot is shorter than minimumStayS. Give at least ${stayS}, or lower that.`,
  number: "Give a number, without quotes or a unit.",
  name: "Give a name, in quotes.",
  side: 'Give either "above" or "below".',
  noShots: 'List at least one, such as {"shot": "follow"}.',
  curve: 'List at least one point, such as {"speedMps": 0, "scale": 1}, each faster than the one before.',
  untimed: "Say for how many seconds. Only the last shot of a rule that does not repeat may leave this out.",
};

/** `remedies` is called at each fault, so that the page can word it in the language of the moment. */
export function ruleTableSchema(remedies: () => typeof RULE_REMEDIES) {
  const limit = z.optional(z.number({ error: () => remedies().number }));
  const name = z.string({ error: () => remedies().name }).check(z.minLength(1));

  /** It has `above` or `below`. `until` adds hysteresis: once met, it holds until the value is back past that. */
  const condition = objectOf({
    reading: oneOf(READING_NAMES),
    above: limit,
    below: limit,
    until: limit,
  }).check(
    z.superRefine(({ above, below, until = above ?? below ?? 0 }, context) => {
      const report = (message: string, ...path: string[]): void => context.addIssue({ code: "custom", message, path });
      if ((above === undefined) === (below === undefined)) report(remedies().side);
      else if (above !== undefined && until > above) report(remedies().untilAbove(above), "until");
      else if (below !== undefined && until < below) report(remedies().untilBelow(below), "until");
    }),
  );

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
    shots: z.prefault(
      listOf(step).check(z.refine((steps) => steps.length > 0, { error: () => remedies().noShots })),
      [],
    ),
    /** Loops the shots for as long as the conditions hold. */
    repeat: z.optional(oneOf([true, false])),
  });

  const speedCurve = listOf(objectOf({ speedMps: within("speedMps"), scale: within("scale") })).check(
    z.refine(
      (points) =>
        points.length > 0 && points.every((point, at) => at === 0 || point.speedMps > points[at - 1].speedMps),
      { error: () => remedies().curve },
    ),
  );
  const [distanceM, heightM] = [within("distanceM"), within("heightM")];
  const common = { speedCurve, lookAheadS: within("lookAheadS"), blendS: within("blendS") };
  const outside = someOf({ distanceM, heightM, ...common });
  const shotSettings = someOf({
    cockpit: someOf({ distanceM, ...common }),
    follow: outside,
    overhead: someOf({ heightM: within("overheadM"), ...common }),
    ...{ targetLock: outside, wing: outside, audience: outside, orbit: outside },
  });

  return objectOf({
    minimumStayS: secondsFrom(0.1),
    /** For how long no rule overrides a person's choice. */
    personHoldS: secondsFrom(0),
    /** The first rule that applies wins. */
    rules: listOf(rule),
    /** Where they differ from `DEFAULT_SHOT_SETTINGS`. */
    shotSettings: z.optional(shotSettings),
  }).check(
    z.superRefine(({ minimumStayS, rules }, context) => {
      for (const [row, { shots, repeat }] of rules.entries()) {
        for (const [index, { forS }] of shots.entries()) {
          const path = ["rules", row, "shots", index, "forS"];
          const report = (message: string): void => context.addIssue({ code: "custom", message, path });
          if (forS === undefined && (repeat || index < shots.length - 1)) report(remedies().untimed);
          if (forS !== undefined && forS < minimumStayS) report(remedies().shortStep(minimumStayS));
        }
      }
    }),
  );

  function objectOf<Shape extends z.core.$ZodShape>(shape: Shape) {
    const error = ({ code }: { code: string }): string =>
      remedies()[code === "unrecognized_keys" ? "field" : "object"](Object.keys(shape));
    return z.strictObject(shape, { error });
  }

  function someOf<Shape extends z.core.$ZodShape>(shape: Shape) {
    return z.partial(objectOf(shape));
  }

  function within(setting: keyof typeof SHOT_RANGES) {
    const { min, max } = SHOT_RANGES[setting];
    return z.number({ error: () => remedies().range(min, max) }).check(z.gte(min), z.lte(max));
  }

  /** The length is checked first, so that a huge list makes one fault. */
  function listOf<Entry extends z.ZodMiniType>(entry: Entry) {
    const list = z.array(z.any(), { error: () => remedies().list(MOST_ENTRIES) }).check(z.maxLength(MOST_ENTRIES));
    return z.pipe(list, z.array(entry));
  }

  function oneOf<const Values extends readonly (string | boolean)[]>(values: Values) {
    return z.literal(values, { error: () => remedies().oneOf(values) });
  }

  function secondsFrom(leastS: number) {
    return z.number({ error: () => remedies().seconds(leastS, LONGEST_S) }).check(z.gte(leastS), z.lte(LONGEST_S));
  }
}
