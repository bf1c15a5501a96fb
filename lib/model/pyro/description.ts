// Reads what an effect looks like from its description (VDL). It refuses nothing: what is not stated gets a default.

import { type Quantity, type Term, termsOf } from "./terms.ts";
import { type EffectKind, type Modifier, SHELL_KINDS, SPARK_COLORS, type StarColor } from "./vocabulary.ts";

/** One thing that a shot shows. `Gold Comet With Red Mine` has two. */
export interface EffectPart {
  kind: EffectKind;
  /** At least one. Its stars share them out. */
  colors: StarColor[];
  /** What its stars change to, half way through. */
  toColor: StarColor | null;
  hasTrail: boolean;
  twinkle: "none" | "glitter" | "strobe" | "crackle";
  /** The inner petal of the shell before it. */
  isPistil: boolean;
  calibreMm: number;
  /** How far it gets from its muzzle. For a shell, where it breaks. */
  heightM: number;
  /** How long a gerb, a waterfall or a flare burns; for the others, how long the stars last. */
  burnS: number;
  /** A shell rises for this long before the effect's time, at which it breaks. 0 for other kinds. */
  liftS: number;
}

export interface EffectDescription {
  /** The different shots, which take turns. Never empty, and nor is a shot. */
  shots: EffectPart[][];
  shotCount: number;
  /** From the first shot to the last. */
  spanS: number;
  /** The angle between the outermost shots. */
  fanDeg: number;
  /** A fan fires each row at once; a zigzag sweeps to and fro. */
  pattern: "straight" | "fan" | "zigzag";
  rows: number;
  /** From ignition to the time at which it shows, as far as that is stated. */
  prefireS: number;
  /** From the time at which it shows until the last shot has burnt out. */
  durationS: number;
  /** False if it is drawn as a gerb for want of a kind. */
  isKindKnown: boolean;
  /** Its words, as they were written. */
  understood: string[];
  ignored: string[];
}

export const MOST_SHOTS = 300;
export const LONGEST_EFFECT_S = 600;
const LONGEST_STARS_S = 12;
const MOST_SHOT_KINDS = 8;
const MOST_PARTS = 3;
const MOST_COLORS = 4;
const SHOT_GAP_S = 0.6;
/** A shorter prefire is a delay, even for a shell. */
const SHORTEST_LIFT_S = 0.5;

const RANGES: Record<Quantity, [number, number]> = {
  calibreMm: [8, 400],
  heightM: [0.5, 500],
  durationS: [0.05, LONGEST_EFFECT_S],
  ownDurationS: [0.05, LONGEST_EFFECT_S],
  prefireS: [0, 60],
  liftS: [0.1, 10],
  delayS: [0, 60],
  gapS: [0, 60],
  shots: [1, MOST_SHOTS],
  fanDeg: [0, 180],
  rows: [1, MOST_SHOTS],
};

/** At its usual calibre. */
const USUAL: Record<EffectKind, { calibreMm: number; heightM: number; burnS: number; color: StarColor }> = {
  gerb: { calibreMm: 20, heightM: 5, burnS: 10, color: "gold" },
  waterfall: { calibreMm: 20, heightM: 14, burnS: 20, color: "silver" },
  flare: { calibreMm: 20, heightM: 1, burnS: 10, color: "red" },
  comet: { calibreMm: 30, heightM: 40, burnS: 2.2, color: "gold" },
  mine: { calibreMm: 50, heightM: 30, burnS: 1.8, color: "gold" },
  peony: { calibreMm: 75, heightM: 90, burnS: 2, color: "red" },
  chrysanthemum: { calibreMm: 75, heightM: 90, burnS: 2.4, color: "gold" },
  willow: { calibreMm: 75, heightM: 90, burnS: 5, color: "gold" },
  palm: { calibreMm: 75, heightM: 90, burnS: 2.8, color: "gold" },
  brocade: { calibreMm: 75, heightM: 90, burnS: 4, color: "gold" },
  ring: { calibreMm: 75, heightM: 90, burnS: 1.8, color: "blue" },
  salute: { calibreMm: 75, heightM: 90, burnS: 0.6, color: "silver" },
};
const TRAILING_KINDS: readonly EffectKind[] = ["comet", "chrysanthemum", "willow", "palm", "brocade"];

export function isShell(kind: EffectKind): boolean {
  return SHELL_KINDS.some((shell) => shell === kind);
}

/** It gives off sparks for as long as it burns, where the others fire once. */
function isSteady(kind: EffectKind): boolean {
  return kind === "gerb" || kind === "waterfall" || kind === "flare";
}

/**
 * `readDescription('3" Red To Blue Peony')`. An effect's own `durationS` overrides the text's: it sets how long a
 * single shot burns, or how far several are spread.
 */
export function readDescription(text: string, durationS?: number): EffectDescription {
  const terms = termsOf(text);
  const has = (structure: string): boolean => terms.some((term) => "structure" in term && term.structure === structure);
  const groups = splitAt(terms, "next").slice(0, MOST_SHOT_KINDS);
  const fanDeg = stated(terms, "fanDeg");
  const isFan = has("fan") || has("zigzag") || fanDeg !== undefined;
  const usualCount = has("cake") ? 25 : has("chain") ? 10 : has("fan") ? 5 : groups.length;
  const shotCount = Math.round(stated(terms, "shots") ?? usualCount);
  const isSeries = shotCount > 1;
  const statedS = stated(terms, "durationS");
  const ownS = durationS !== undefined && durationS > 0 ? within("durationS", durationS) : undefined;

  // A fan of one row, and shots that are only joined by "+", fire together.
  const pattern = !isFan || !isSeries ? "straight" : has("zigzag") ? "zigzag" : "fan";
  const rows = Math.min(Math.round(stated(terms, "rows") ?? Math.max(1, shotCount / 7 - 0.2)), shotCount);
  const isJoined = shotCount === groups.length && !has("cake") && stated(terms, "shots") === undefined;
  const volleys = pattern === "fan" ? rows : isJoined ? 1 : shotCount;
  const shots = groups.map((group) => partsOf(group, terms, volleys > 1 ? undefined : (ownS ?? statedS)));
  const burnS = Math.max(...shots.flat().map((part) => part.burnS));
  const liftS = shots[0][0].liftS;

  // A cake's time runs from its first ignition to its last break.
  const statedSpanS = statedS === undefined ? undefined : statedS - (has("cake") ? liftS : 0);
  const gapS = stated(terms, "gapS") ?? (isSteady(shots[0][0].kind) ? burnS : SHOT_GAP_S);
  const wantedSpanS = ownS === undefined ? (statedSpanS ?? gapS * (volleys - 1)) : ownS - burnS;
  const spanS = volleys > 1 ? Math.max(0, Math.min(wantedSpanS, LONGEST_EFFECT_S - burnS)) : 0;
  const prefireS = (liftS > 0 ? stated(terms, "liftS") : undefined) ?? stated(terms, "prefireS") ?? 0;
  return {
    ...{ shots, shotCount, spanS, pattern, rows },
    fanDeg: pattern === "straight" ? 0 : (fanDeg ?? 60),
    prefireS: prefireS + (stated(terms, "delayS") ?? 0),
    durationS: Math.round((spanS + burnS) * 1000) / 1000,
    isKindKnown: kindOf(terms) !== undefined,
    understood: terms.filter((term) => !("isUnknown" in term)).map((term) => term.text),
    ignored: terms.filter((term) => "isUnknown" in term).map((term) => term.text),
  };
}

/** `whole` has the numbers that a shot does not state for itself. */
function partsOf(shot: Term[], whole: Term[], burnS: number | undefined): EffectPart[] {
  const [main, ...added] = splitAt(shot, "with");
  const number = (quantity: Quantity): number | undefined => stated(shot, quantity) ?? stated(whole, quantity);
  const mainKind = kindOf(main) ?? kindOf(whole) ?? "gerb";
  const partOf = (terms: Term[], kind: EffectKind, isPistil = false): EffectPart => {
    const usual = USUAL[kind];
    const calibreMm = number("calibreMm") ?? usual.calibreMm;
    const size = calibreMm / usual.calibreMm;
    const statedM = number("heightM");
    const share = kind === "mine" && mainKind !== "mine" ? 0.45 : 1;
    const heightM = statedM === undefined ? within("heightM", usual.heightM * size ** 0.8) : statedM * share;
    const wantedS = stated(shot, "ownDurationS") ?? burnS ?? usual.burnS * (isSteady(kind) ? 1 : size ** 0.4);
    const prefireS = number("prefireS") ?? 0;
    const liftS = number("liftS") ?? (prefireS >= SHORTEST_LIFT_S ? prefireS : 0.25 * Math.sqrt(heightM));
    return {
      ...{ kind, isPistil, calibreMm, heightM, ...lookOf(terms, kind) },
      burnS: isSteady(kind) ? wantedS : Math.min(wantedS, LONGEST_STARS_S),
      liftS: isShell(kind) ? within("liftS", liftS) : 0,
    };
  };
  const parts = [partOf(main, mainKind)];
  for (const terms of added) {
    const kind = kindOf(terms);
    const { hasTrail, twinkle } = lookOf(terms, "peony");
    const hasColor = terms.some((term) => "color" in term);
    if (isShell(mainKind) && !kind && (modifies(terms, "pistil") || (hasColor && !modifies(terms, "trail")))) {
      parts.push(partOf(terms, "peony", true));
    } else if (kind) parts.push(partOf(terms, kind));
    else {
      parts[0].hasTrail ||= hasTrail;
      if (twinkle !== "none") parts[0].twinkle = twinkle;
    }
  }
  return parts.slice(0, MOST_PARTS);
}

function lookOf(terms: Term[], kind: EffectKind): Pick<EffectPart, "colors" | "toColor" | "hasTrail" | "twinkle"> {
  const colorsIn = (some: Term[]): StarColor[] => some.flatMap((term) => ("color" in term ? [term.color] : []));
  const change = terms.findIndex((term) => "structure" in term && term.structure === "to");
  const named = colorsIn(change < 0 ? terms : terms.slice(0, change)).slice(0, MOST_COLORS);
  const unnamed: StarColor[] = modifies(terms, "multicolor") ? ["red", "green", "blue", "yellow"] : [USUAL[kind].color];
  const colors = named.length > 0 ? named : unnamed;
  const isSparks = colors.some((color) => SPARK_COLORS.includes(color));
  const twinkle = (["strobe", "crackle", "glitter"] as const).find((name) => modifies(terms, name)) ?? "none";
  const trails = isSparks || twinkle === "glitter" || modifies(terms, "trail") || TRAILING_KINDS.includes(kind);
  return {
    colors,
    toColor: change < 0 ? null : (colorsIn(terms.slice(change)).at(-1) ?? null),
    hasTrail: trails && !modifies(terms, "noTrail"),
    twinkle,
  };
}

/** The last kind is the noun: a `Brocade Mine` is a mine. */
function kindOf(terms: Term[]): EffectKind | undefined {
  const kind = terms.findLast((term) => "kind" in term)?.kind;
  return kind ?? (modifies(terms, "shell") ? "peony" : undefined);
}

function modifies(terms: Term[], modifier: Modifier): boolean {
  return terms.some((term) => "modifier" in term && term.modifier === modifier);
}

function stated(terms: Term[], quantity: Quantity): number | undefined {
  for (const term of terms) if ("quantity" in term && term.quantity === quantity) return within(quantity, term.value);
  return undefined;
}

function within(quantity: Quantity, value: number): number {
  const [least, most] = RANGES[quantity];
  return Math.min(Math.max(value, least), most);
}

/** Never empty. */
function splitAt(terms: Term[], structure: "next" | "with"): Term[][] {
  const groups: Term[][] = [[]];
  for (const term of terms) {
    if ("structure" in term && term.structure === structure) groups.push([]);
    else groups[groups.length - 1].push(term);
  }
  return groups.filter((group, index) => index === 0 || group.length > 0);
}
