// The demo's fireworks: shells behind the drones, comets and gerbs at the rig, and sparks on each formation's outline.
import type { EffectFields } from "#contract/api/pyro-schemas.ts";
import { DECK_M, WINGS_M } from "./rig.ts";
import { type DemoScene, halfWidthOf, reachM, rigNorthM } from "./scenes.ts";

const SALVO_GAP_S = 2;
/** So that nothing burns, and no shell rises, across the show's loop. */
const QUIET_S = { first: 3, last: 7 };
const MOST_CARRIERS = 32;
/** Where a salvo's shells break, in turn: outwards from the nearest place and up, as shares of the drones' reach. */
const SALVOS = [
  { out: 0.3, up: 0.95, shell: (a: string, b: string) => `${a} Peony with ${b} Pistil` },
  { out: 0, up: 1.15, shell: () => "Gold Willow" },
  { out: 0.5, up: 0.75, shell: (_: string, b: string) => `${b} Chrysanthemum` },
  { out: 0.1, up: 1.1, shell: () => "Gold Glittering Brocade" },
  { out: 0.45, up: 0.85, shell: (a: string) => `Silver Palm with ${a} Pistil` },
];
/** A shell is about twice as far from the cameras as the drones, so it must be this much further out to be clear of them. */
const CLEAR_OF_FORMATION = 1.8;
const NOT_SAID = {
  droneId: null,
  positionCm: null,
  durationS: null,
  yawDeg: null,
  pitchDeg: null,
  prefireS: null,
  channel: null,
};

/** By time. `positionsAt` gives north, east and up for each drone, in metres. */
export function demoPyro(
  scenes: readonly DemoScene[],
  drones: number,
  positionsAt: (timeS: number) => Float32Array,
): EffectFields[] {
  const lastS = scenes[scenes.length - 1].toS - QUIET_S.last;
  return scenes
    .flatMap((scene) => [
      ...shells(scene, reachM(drones), positionsAt(scene.heldS)),
      ...atRig(scene, rigNorthM(drones)),
      ...carried(scene, positionsAt),
    ])
    .filter(({ timeS }) => timeS < lastS)
    .sort((a, b) => a.timeS - b.timeS);
}

/** While the drones move, single shells answer each other from side to side. A formation gets pairs, which frame it. */
function shells({ fromS, heldS, toS, stars, isLevel }: DemoScene, sizeM: number, heldM: Float32Array): EffectFields[] {
  const calibreMm = Math.round(Math.min(sizeM, 400));
  const besideM = isLevel ? 0 : CLEAR_OF_FORMATION * halfWidthOf(heldM) + 0.3 * sizeM;
  const effects: EffectFields[] = [];
  for (let salvo = 0, timeS = Math.max(fromS, QUIET_S.first); timeS < toS; salvo++, timeS += SALVO_GAP_S) {
    const { out, up, shell } = SALVOS[salvo % SALVOS.length];
    const description = `${calibreMm}mm ${Math.round(Math.min(up * sizeM, 500))}m ${shell(...stars)}`;
    const isFraming = timeS > heldS - 3 * SALVO_GAP_S;
    const eastM = Math.max((0.5 + 1.7 * out) * sizeM, isFraming ? besideM + 0.5 * out * sizeM : 0);
    for (const side of [-1, 1]) {
      const lateS = side < 0 ? 0 : isFraming ? 0.2 : SALVO_GAP_S / 2;
      effects.push(onGround([1.1 * sizeM, side * eastM, 0], timeS + lateS, description));
    }
  }
  return effects;
}

/** Comets open each scene, and gerbs run outwards along the deck's edge as its formation arrives. */
function atRig({ fromS, heldS, toS, stars }: DemoScene, northM: number): EffectFields[] {
  const effects: EffectFields[] = [];
  for (const side of [-1, 1]) {
    const wingM = [northM + 10, side * (WINGS_M + 14), 0];
    for (let timeS = fromS + 1; timeS < toS - 3; timeS += 4 * SALVO_GAP_S) {
      effects.push(onGround(wingM, timeS, `7 Shot Fan 60 Degrees 22m ${stars[0]} Comet w/ Gold Tail`));
    }
    for (let gerb = 0; gerb < 4; gerb++) {
      const edgeM = [northM - DECK_M.depth / 2 + 1, side * (1.75 + 3.5 * gerb), DECK_M.height];
      effects.push({ ...onGround(edgeM, heldS + 0.25 * gerb, `${3 + gerb}m Gold Gerb`), durationS: 7 });
    }
  }
  return effects;
}

function carried({ heldS, toS, isLevel }: DemoScene, positionsAt: (timeS: number) => Float32Array): EffectFields[] {
  // On the launch grid they are too near the ground.
  if (heldS === 0) return [];
  const durationS = Math.min(toS - heldS - 3, 14);
  return outline(positionsAt(heldS + 1), isLevel).map((droneId) => ({
    ...NOT_SAID,
    ...{ droneId, timeS: heldS + 1, durationS, description: "45m Gold Glittering Waterfall" },
  }));
}

/** The outermost drone in each of some directions. Of an upright formation only the lower ones, whose sparks fall clear of it. */
function outline(positionsM: Float32Array, isLevel: boolean): number[] {
  const axis = isLevel ? 0 : 2;
  const drones = positionsM.length / 3;
  // More would hide a small formation.
  const directions = Math.min(0.75 * Math.sqrt(drones), MOST_CARRIERS);
  let middleM = 0;
  for (let drone = 0; drone < drones; drone++) middleM += positionsM[drone * 3 + axis] / drones;
  const outermost = new Map<number, { drone: number; radiusM: number }>();
  for (let drone = 0; drone < drones; drone++) {
    const [eastM, otherM] = [positionsM[drone * 3 + 1], positionsM[drone * 3 + axis] - middleM];
    if (!isLevel && otherM > 0) continue;
    const sector = Math.floor((Math.atan2(eastM, otherM) / (2 * Math.PI)) * directions);
    const radiusM = Math.hypot(eastM, otherM);
    if (radiusM >= (outermost.get(sector)?.radiusM ?? 0)) outermost.set(sector, { drone, radiusM });
  }
  return [...outermost.values()].map(({ drone }) => drone);
}

function onGround(placeM: number[], timeS: number, description: string): EffectFields {
  const [x, y, z] = placeM.map((metres) => Math.round(metres * 100));
  return { ...NOT_SAID, positionCm: { x, y, z }, timeS, description };
}
