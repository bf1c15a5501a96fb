import { util } from "zod/mini";
import type { RuleTable } from "./director-rules.ts";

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

/** Fills in the fields that a table's top level leaves out, before it is checked. */
export function withDefaultRules(given: unknown): unknown {
  return util.isObject(given) ? { ...DEFAULT_RULES, ...given } : given;
}
