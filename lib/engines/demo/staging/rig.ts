// The demo's rig: a deck under a truss, between two wings of towers. x is east, and the audience is towards -y.
import { PLAIN_MOVING_HEAD, PLAIN_PAR } from "#model/lighting/built-in-profiles.ts";
import type { Fixture, Mesh, Meshes, Rig, SceneryPiece } from "#model/lighting/rig.ts";
import { type RigPlacement, type Transform, type Triple, translation } from "#model/lighting/transform.ts";
import { rigNorthM } from "./scenes.ts";

/** Far from those that desks use, so that the demo's levels drive no other rig. */
export const DEMO_UNIVERSE = 9999;
export const DECK_M = { width: 26, depth: 9, height: 1.2 };
const TRUSS_HEIGHT_M = 8;
export const WINGS_M = 26;

const ID_PREFIX = "demo-";
const TRUSS_M = 0.6;
const STANDING = [1, 0, 0, 0, -1, 0, 0, 0, -1];
/** Turned about, so that a tilt leans it towards the audience, as it does a standing one. */
const HANGING = [-1, 0, 0, 0, -1, 0, 0, 0, 1];
const TOWERS = [17, 21.5, WINGS_M].flatMap((xM, index) => [-xM, xM].map((x) => ({ x, heightM: 6 - 1.6 * index })));

export interface DemoFixture {
  /** `sky` heads stand, `deck` heads hang, and PARs light the back wall. */
  role: "sky" | "deck" | "par";
  placeM: Triple;
  /** Its first slot, from 0. */
  offset: number;
}

export const DEMO_FIXTURES = patched([
  ...row(10, 23).map((x) => unpatched("sky", x, 4, TRUSS_HEIGHT_M + 0.4)),
  ...TOWERS.map(({ x, heightM }) => unpatched("sky", x, 4, heightM + 0.1)),
  ...row(8, 21).map((x) => unpatched("deck", x, 4, TRUSS_HEIGHT_M - 0.4)),
  ...row(12, 22).map((x) => unpatched("par", x, 4.45, DECK_M.height + 0.15)),
]);

export function demoRig(): { rig: Rig; meshes: Meshes } {
  const { width, depth, height } = DECK_M;
  const upright = (x: number, heightM: number): SceneryPiece[] =>
    Array.from({ length: Math.round(heightM / TRUSS_M) }, (_, bay) =>
      truss([0, 0, 1, 0, 1, 0, -1, 0, 0, x, 4, heightM - (bay + 1) * TRUSS_M]),
    );
  const bays = Math.round(width / TRUSS_M);
  const scenery = [
    block([width, depth, height], [0, 0.5, 0]),
    block([width - 2, 0.2, 4.2], [0, 4.9, height]),
    ...Array.from({ length: bays }, (_, bay) => truss(translation((bay - bays / 2) * TRUSS_M, 4, TRUSS_HEIGHT_M))),
    ...[-1, 1].flatMap((side) => upright((side * (bays - 1) * TRUSS_M) / 2, TRUSS_HEIGHT_M - TRUSS_M / 2)),
    ...TOWERS.flatMap(({ x, heightM }) => upright(x, heightM)),
  ];
  const meshes = new Map([
    [
      `${ID_PREFIX}block`,
      bars(
        [
          [0, 0, 0],
          [0, 0, 1],
        ],
        0.5,
      ),
    ],
    [`${ID_PREFIX}truss`, trussBay()],
  ]);
  return { rig: { profiles: [], fixtures: DEMO_FIXTURES.map(fixtureOf), scenery }, meshes };
}

export function demoRigPlacement(drones: number): RigPlacement {
  return { positionCm: { x: rigNorthM(drones) * 100, y: 0, z: 0 }, bearingDeg: 0 };
}

/** Whether a site's rig is the demo's, with no fixture of its own. */
export function isDemoRig({ fixtures }: Rig): boolean {
  return fixtures.every(({ id }) => id.startsWith(ID_PREFIX));
}

function row(count: number, widthM: number): number[] {
  return Array.from({ length: count }, (_, index) => (index / (count - 1) - 0.5) * widthM);
}

function unpatched(role: DemoFixture["role"], ...placeM: Triple): Omit<DemoFixture, "offset"> {
  return { role, placeM };
}

function patched(fixtures: Omit<DemoFixture, "offset">[]): DemoFixture[] {
  const [slots] = PLAIN_MOVING_HEAD.modes[0].footprints;
  return fixtures.map((fixture, index) => ({ ...fixture, offset: index * slots }));
}

function fixtureOf({ role, placeM, offset }: DemoFixture, index: number): Fixture {
  const profile = (role === "par" ? PLAIN_PAR : PLAIN_MOVING_HEAD).name;
  return {
    ...{
      id: `${ID_PREFIX}${index + 1}`,
      name: `${profile} ${index + 1}`,
      number: `${index + 1}`,
      profile,
      mode: "RGB",
    },
    addresses: [{ universe: DEMO_UNIVERSE, address: offset + 1 }],
    transform: [...(role === "deck" ? HANGING : STANDING), ...placeM],
  };
}

function truss(transform: Transform): SceneryPiece {
  return { kind: "truss", mesh: `${ID_PREFIX}truss`, transform };
}

function block([x, y, z]: Triple, footM: Triple): SceneryPiece {
  return { kind: "object", mesh: `${ID_PREFIX}block`, transform: [x, 0, 0, 0, y, 0, 0, 0, z, ...footM] };
}

/** Along x: four chords, and a brace on each face. */
function trussBay(): Mesh {
  const half = TRUSS_M / 2;
  const corner = (x: number, index: number): Triple => [x, index & 2 ? half : -half, (index + 1) & 2 ? half : -half];
  const ends = [0, 1, 2, 3].flatMap((at) => [
    corner(0, at),
    corner(TRUSS_M, at),
    corner(0, at),
    corner(TRUSS_M, at + 1),
  ]);
  return bars(ends, 0.035);
}

/** A square bar between each pair of ends. One that is not upright must run partly along x. */
function bars(ends: Triple[], halfM: number): Mesh {
  const faces = [0, 1, 2, 0, 2, 3, 4, 6, 5, 4, 7, 6];
  for (let side = 0; side < 4; side++)
    faces.push(side, side + 4, (side + 1) % 4, (side + 1) % 4, side + 4, ((side + 1) % 4) + 4);
  const positions = ends.flatMap(([x, y, z], index) => {
    const isUpright = ends[index ^ 1][0] === x;
    return [0, 1, 2, 3].flatMap((at) => {
      const [u, v] = [at & 2 ? halfM : -halfM, (at + 1) & 2 ? halfM : -halfM];
      return isUpright ? [x + u, y + v, z] : [x, y + u, z + v];
    });
  });
  const indices = Array.from({ length: ends.length / 2 }, (_, bar) => faces.map((vertex) => vertex + 8 * bar));
  return { positions: Float32Array.from(positions), indices: Uint32Array.from(indices.flat()) };
}
