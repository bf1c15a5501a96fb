// The JSON of the programme: the audience's picture.
import { z } from "zod";
import { PROGRAMME_SOURCES, SCREEN_BACKGROUNDS, SCREEN_STATES } from "../limits/api-enums.ts";
import { withDefaultRules } from "./default-director-rules.ts";
import { RULE_REMEDIES, ruleTableSchema } from "./director-rules.ts";
import { oneOf } from "./field-schemas.ts";
import { cameraView } from "./view-schemas.ts";

/** The view crosses the bus once a second. */
const LONGEST_VIEW = 32_000;
const ruleTable = ruleTableSchema(() => RULE_REMEDIES);

export const programmeSettings = z.object({
  source: oneOf(PROGRAMME_SOURCES.all).describe("The drones as they are, or where the loaded show has them"),
  view: cameraView,
});
export type ProgrammeSettings = z.infer<typeof programmeSettings>;

const screen = z.object({
  id: z.string().describe("As in the list of stations"),
  name: z.string().nullable(),
  address: z.string(),
  state: z.enum(SCREEN_STATES.orUnknown),
  background: z.enum(SCREEN_BACKGROUNDS.orUnknown).describe("A screen whose background is unknown shows the sky"),
});
export type ProgrammeScreen = z.infer<typeof screen>;

export const programme = programmeSettings.extend({ screens: z.array(screen) });
export type Programme = z.infer<typeof programme>;

export const programmeChange = z
  .strictObject(programmeSettings.partial().shape, { error: "Give an object with source or view" })
  .refine(({ source, view }) => source ?? view, { error: "Give source or view" })
  .refine(({ view = {} }) => JSON.stringify(view).length <= LONGEST_VIEW, {
    path: ["view"],
    error: `Give at most ${LONGEST_VIEW} characters`,
  })
  // A station tells its user of a fault in the rules, but a screen has nobody to tell.
  .superRefine(({ view }, context) => {
    const given = view?.director?.rules;
    if (given === undefined) return;
    const table = z.util.isObject(given) ? withDefaultRules({ rules: [], ...given }) : given;
    for (const issue of ruleTable.safeParse(table).error?.issues ?? []) {
      context.addIssue({ ...issue, path: ["view", "director", "rules", ...issue.path] });
    }
  });
export type ProgrammeChange = z.infer<typeof programmeChange>;
