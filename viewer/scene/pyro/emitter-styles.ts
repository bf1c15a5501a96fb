// How each kind of effect looks, as emitters.

import { type EffectPart, isShell } from "#model/pyro/description.ts";
import { SPARK_COLORS, STAR_COLORS } from "#model/pyro/vocabulary.ts";
import { AT, type EmitterField, FORM, ROW_SIZE, TWINKLE } from "./emitter-row.ts";

type Fields = Partial<Record<EmitterField, number>>;
type Style = Fields & Record<"form" | "sparkS", number> & { stars: number };

/** No spark lasts longer after it has left its jet or its star. */
export const LONGEST_SPARK_S = 3;

/** The rows of a part's emitters, with times that count from its shot's. Their place and aim are left to fill. */
export function emittersOf(part: EffectPart): Float32Array[] {
  const { colors, toColor, burnS, liftS, heightM, twinkle } = part;
  const { stars, trail = 0, ...style } = styleOf(part);
  const shed = part.hasTrail ? trail : 0;
  const launch = { launchS: -liftS, liftM: isShell(part.kind) || part.kind === "waterfall" ? heightM : 0 };
  const look: Fields = {
    ...Object.fromEntries(colors.map((color, index) => [`color${index}`, STAR_COLORS[color]])),
    colorCount: colors.length,
    toColor: toColor ? STAR_COLORS[toColor] : -1,
    trailColor: SPARK_COLORS.includes(colors[0]) ? STAR_COLORS[colors[0]] : -1,
    twinkle: TWINKLE[twinkle],
  };
  const main = rowOf({ burnS, reachS: burnS, ...launch, ...look, ...style, trail: shed, sparks: stars * (1 + shed) });
  if (liftS === 0 || part.isPistil) return [main];
  const rise = { startS: -liftS, burnS: liftS, reachS: liftS, drag: 2 / liftS, trail: 31, sparks: 64, sparkS: 0.6 };
  const ember = { color0: STAR_COLORS.charcoal, colorCount: 1, toColor: -1, trailColor: STAR_COLORS.charcoal };
  return [main, rowOf({ form: FORM.lift, ...launch, ...rise, ...ember, sizeM: 0.1, glowM: 3 })];
}

function styleOf({ kind, calibreMm, heightM, burnS, hasTrail, isPistil }: EffectPart): Style {
  const size = calibreMm / 75;
  const radiusM = 30 * size * (isPistil ? 0.45 : 1);
  const many = (stars: number): number => Math.round(stars * Math.min(Math.max(size, 0.5), 2));
  const shell = {
    form: FORM.sphere,
    reachM: radiusM,
    drag: 2,
    scatter: 0.1,
    sizeM: 0.17 * size ** 0.5,
    glowM: radiusM,
  };
  const trailed = { ...shell, sizeM: 0.9 * shell.sizeM };
  switch (kind) {
    case "gerb": {
      const sparkS = Math.min(0.75 * Math.sqrt(heightM), LONGEST_SPARK_S);
      const jet = { reachM: heightM, reachS: 0.5 * sparkS, drag: 3.6 / sparkS, spread: 0.2, scatter: 0.55 };
      return { form: FORM.jet, stars: 1400, sparkS, ...jet, sizeM: 0.008 * heightM ** 0.6, glowM: 0.25 * heightM };
    }
    case "waterfall": {
      const fall = {
        reachM: 1.5,
        reachS: 1,
        drag: Math.min(Math.max(24 / heightM, 0.3), 6),
        spread: 1.5,
        scatter: 0.9,
      };
      return { form: FORM.jet, stars: 1400, sparkS: LONGEST_SPARK_S, ...fall, sizeM: 0.03, glowM: 0.8 };
    }
    case "flare": {
      const flame = { reachM: heightM, reachS: 0.4, drag: 6, spread: 0.45, scatter: 0.8 };
      return { form: FORM.jet, stars: 96, sparkS: 0.6, ...flame, sizeM: 0.06, glowM: 4 };
    }
    case "comet": {
      // Its stars all fly as one, and only thicken its tail.
      const flight = { reachM: heightM, reachS: 0.9 * burnS, drag: 0.7, sparkS: 1.1 };
      return { form: FORM.comet, stars: hasTrail ? 14 : 4, trail: 47, ...flight, sizeM: 0.13, glowM: 4 };
    }
    case "mine": {
      const spray = { reachM: heightM, reachS: 0.8 * burnS, drag: 1.8, spread: 0.3, scatter: 0.55 };
      return {
        form: FORM.cone,
        stars: many(170),
        trail: 11,
        sparkS: 0.45,
        ...spray,
        sizeM: 0.13,
        glowM: 0.25 * heightM,
      };
    }
    case "peony":
      return { ...shell, stars: many(isPistil ? 110 : 260), trail: 7, sparkS: 0.4 };
    case "ring":
      return { ...shell, form: FORM.ring, stars: many(55), trail: 11, sparkS: 0.4, scatter: 0.03 };
    case "chrysanthemum":
      return { ...trailed, stars: many(170), trail: 23, sparkS: 1.4 };
    case "brocade":
      return { ...trailed, stars: many(130), trail: 39, sparkS: 2.2, drag: 1.3, scatter: 0.2 };
    case "willow":
      return { ...trailed, stars: many(90), trail: 47, sparkS: 3, drag: 0.95, reachM: 1.1 * radiusM, scatter: 0.3 };
    case "palm":
      return { ...shell, stars: many(18), trail: 127, sparkS: 2.4, drag: 1.1, sizeM: 2 * shell.sizeM, scatter: 0.2 };
    case "salute": {
      const flash = { reachM: 0.6 * radiusM, drag: 9, scatter: 0.8, glowM: 2.2 * radiusM };
      return { ...trailed, stars: many(220), trail: 3, sparkS: 0.2, ...flash };
    }
  }
}

function rowOf(fields: Fields): Float32Array {
  const row = new Float32Array(ROW_SIZE);
  for (const [name, value] of Object.entries(fields)) row[AT[name as EmitterField]] = value;
  return row;
}
