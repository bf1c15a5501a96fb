// The emitters that burn in a few seconds of a show, with the paths of the drones that carry them.

import { MathUtils, type Vector3 } from "three";
import { PATHS } from "#contract/limits/drone-paths.ts";
import { type EffectDescription, readDescription } from "#model/pyro/description.ts";
import type { PathRequest } from "#model/shows/sample-paths.ts";
import { AT, FORM, ROW_SIZE, texelsFor } from "./emitter-row.ts";
import { emittersOf, LONGEST_SPARK_S } from "./emitter-styles.ts";

export const WINDOW_S = 4;
export const MOST_EMITTERS = 8192;
/** A shell rises for no longer than this, and stars outlast an effect's stated end by no more. */
const MARGIN_S = 12 + LONGEST_SPARK_S;

/** An effect on stage. Vectors are in the stage's axes: north, east, up. */
export interface PlacedEffect {
  /** Null on the ground. */
  droneId: number | null;
  timeS: number;
  durationS: number;
  description: string;
  /** Where it stands, unless it is on a drone. Its height may be `ON_GROUND_M`. */
  positionM: Vector3;
  /** A unit vector. On a drone, as it is while the drone faces north. */
  aim: Vector3;
  /** The level unit vector towards which a fan opens. */
  across: Vector3;
}

export interface PyroPlan {
  /** It may give more than those that show between the two times. */
  effectsBetween(fromS: number, toS: number): PlacedEffect[];
  /** As `samplePaths` gives them, for at most `PATHS.mostDrones`. */
  pathsOf(request: PathRequest, signal: AbortSignal): Promise<Float32Array>;
}

export interface SparkWindow {
  startS: number;
  count: number;
  rows: Float32Array;
  paths: Float32Array;
  /** The time of the paths' first sample, from the window's start. */
  pathsFromS: number;
  steps: number;
  /** Emitters beyond `MOST_EMITTERS` were left out. */
  isCut: boolean;
}

interface Emitter {
  effect: PlacedEffect;
  template: Float32Array;
  shotS: number;
  aim: Vector3;
  seed: number;
}

/** Depends on the plan and the index alone, so every station gets the same. */
export async function loadWindow(plan: PyroPlan, index: number, signal: AbortSignal): Promise<SparkWindow> {
  const [startS, endS] = [index * WINDOW_S, (index + 1) * WINDOW_S];
  const found = emittersBetween(plan.effectsBetween(startS - MARGIN_S, endS + MARGIN_S), startS, endS);
  const emitters = found.slice(0, MOST_EMITTERS);
  const carried = emitters.filter(({ effect }) => effect.droneId !== null);
  const ids = Uint16Array.from(new Set(carried.map(({ effect }) => effect.droneId ?? 0))).sort();
  const earliestS = carried.reduce((leastS, { template, shotS }) => {
    const bornS = template[AT.form] === FORM.jet ? startS - template[AT.sparkS] : -Infinity;
    return Math.min(leastS, Math.max(bornS, shotS + template[AT.launchS]));
  }, startS);
  const firstStep = Math.max(0, Math.floor(earliestS * PATHS.rateHz));
  const steps = Math.max(2, endS * PATHS.rateHz + 2 - firstStep);
  const paths = texelsFor(ids.length * steps);
  for (let first = 0; first < ids.length; first += PATHS.mostDrones) {
    const request = { ids: ids.subarray(first, first + PATHS.mostDrones), firstStep, steps };
    paths.set(await plan.pathsOf(request, signal), first * steps * PATHS.sampleSize);
  }

  const pathRows = new Map(Array.from(ids, (id, row) => [id, row]));
  const rows = texelsFor((emitters.length * ROW_SIZE) / 4);
  let count = 0;
  for (const { effect, template, shotS, aim, seed } of emitters) {
    const pathRow = pathRows.get(effect.droneId ?? -1) ?? -1;
    if (pathRow >= 0 && Number.isNaN(paths[pathRow * steps * PATHS.sampleSize])) continue;
    const at = count++ * ROW_SIZE;
    const { x, y, z } = effect.positionM;
    rows.set(template, at);
    rows[at + AT.launchS] += shotS - startS;
    rows[at + AT.startS] += shotS - startS;
    rows[at + AT.seed] = seed;
    rows.set([x, y, z, pathRow, aim.x, aim.y, aim.z], at + AT.north);
  }
  const pathsFromS = firstStep / PATHS.rateHz - startS;
  return { startS, count, rows, paths, pathsFromS, steps, isCut: found.length > emitters.length };
}

/** Stops soon after `MOST_EMITTERS`. */
function emittersBetween(effects: PlacedEffect[], fromS: number, toS: number): Emitter[] {
  const looks = new Map<string, ReturnType<typeof lookOf>>();
  const emitters: Emitter[] = [];
  for (const effect of effects) {
    if (emitters.length > MOST_EMITTERS) break;
    const key = `${effect.durationS} ${effect.description}`;
    const look = looks.get(key) ?? lookOf(effect);
    looks.set(key, look);
    const { description, templates } = look;
    for (let shot = 0; shot < description.shotCount; shot++) {
      const { share, leanRad } = shotOf(description, shot);
      const shotS = effect.timeS + share * description.spanS;
      templates[shot % templates.length].forEach((template, part) => {
        const startS = shotS + template[AT.startS];
        if (startS >= toS || startS + template[AT.burnS] + template[AT.sparkS] <= fromS) return;
        const aim = effect.aim.clone().multiplyScalar(Math.cos(leanRad));
        aim.addScaledVector(effect.across, Math.sin(leanRad));
        emitters.push({ effect, template, shotS, aim, seed: seedOf(effect, shot * 8 + part) });
      });
    }
  }
  return emitters;
}

function lookOf({ description: text, durationS }: PlacedEffect) {
  const description = readDescription(text, durationS);
  const templates = description.shots.map((parts) => parts.flatMap(emittersOf));
  return { description, templates };
}

/** When a shot fires, as a share of the span, and how far it leans. */
function shotOf({ shotCount, rows, pattern, fanDeg }: EffectDescription, shot: number) {
  const shareOf = (index: number, count: number, alone: number): number => (count > 1 ? index / (count - 1) : alone);
  const perRow = Math.ceil(shotCount / rows);
  const row = Math.floor(shot / perRow);
  const side = (shareOf(shot % perRow, perRow, 0.5) - 0.5) * (pattern === "zigzag" && row % 2 === 1 ? -1 : 1);
  // No two tubes of a cake are quite parallel.
  const strayRad = pattern === "straight" && shotCount > 1 ? 0.07 * Math.sin(shot * 2.4) : 0;
  return {
    share: pattern === "fan" ? shareOf(row, Math.ceil(shotCount / perRow), 0) : shareOf(shot, shotCount, 0),
    leanRad: side * MathUtils.degToRad(fanDeg) + strayRad,
  };
}

/** From the effect itself, so that editing another does not change its sparks. A float holds 24 bits exactly. */
function seedOf({ droneId, timeS, positionM, aim }: PlacedEffect, emitter: number): number {
  let hash = emitter;
  for (const value of [droneId ?? -1, timeS, positionM.x, positionM.y, aim.x, aim.y]) {
    hash = Math.imul(hash ^ (hash >>> 15) ^ Math.round(value * 1000), 0x9e3779b1);
  }
  return hash >>> 8;
}
