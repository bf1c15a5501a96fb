import type { Reading } from "./readings.ts";
import type { ShotName } from "./shots/shots.ts";

/** It has `above` or `below`. `until` adds hysteresis: once met, it holds until the value is back past that. */
export interface Condition {
  reading: Reading;
  above?: number;
  below?: number;
  until?: number;
}

export interface Step {
  shot: ShotName;
  /** The last step may leave it out, and then lasts as long as the conditions hold. */
  forS?: number;
}

export interface Rule {
  name: string;
  /** Unset, it is for both. */
  subject?: "drone" | "group";
  /** The name of the cue that triggers it, or "*" for any. */
  cue?: string;
  /** All must hold. */
  when?: Condition[];
  /** For how long they must hold first. */
  debounceS?: number;
  shots: Step[];
  /** Loops the shots for as long as the conditions hold. */
  repeat?: boolean;
}

export interface RuleTable {
  minimumStayS: number;
  /** For how long no rule overrides a person's choice. */
  personHoldS: number;
  /** The first rule that applies wins. */
  rules: Rule[];
}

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
