// The demo's lighting, programmed as a desk would send it.
import { UNIVERSE_SLOTS } from "#model/lighting/rig.ts";
import { DEMO_FIXTURES, DEMO_UNIVERSE, type DemoFixture, WINGS_M } from "./rig.ts";
import type { DemoScene } from "./scenes.ts";

const BAR_S = 4;
const CROSSFADE_S = 2;
const RAD = Math.PI / 180;

/** How far a head leans to the east and towards the audience, and its dimmer. */
type Position = [sideDeg: number, forwardDeg: number, dimmer: number];
/** `across` goes from -1 in the west to 1 in the east, and `beat` is an angle that turns once in a bar. */
type Effect = (across: number, beat: number, isOdd: boolean) => Position;

const chase = (phase: number): number => 0.35 + 0.65 * Math.cos(phase / 2) ** 2;

/** While the drones move, the beams may take the whole sky. */
const MOVING: Effect[] = [
  (across, beat, isOdd) => [(isOdd ? 1 : -1) * (24 + 14 * Math.sin(beat / 2)) + 12 * across, 10, 1],
  (across, beat) => [26 * across + 26 * Math.sin(beat / 2 - 1.6 * across), 14, chase(beat - 3 * across)],
  (across, beat) => [across * (52 + 16 * Math.sin(beat / 2)), 30 + 20 * Math.sin(beat - 5 * Math.abs(across)), 1],
];
/** They open to either side of a formation, and frame it. */
const holding = ({ isLevel }: DemoScene, across: number, beat: number): Position => [
  Math.sign(across) * ((isLevel ? 16 : 42) + 5 * Math.sin(beat / 2)) + (isLevel ? 44 : 26) * across,
  12,
  chase(beat - 6 * Math.abs(across)),
];
const ON_DECK: Effect = (across, beat, isOdd) => [
  -20 * across + (isOdd ? 16 : -16) * Math.sin(beat / 2),
  30 + 9 * Math.cos(beat / 2 + 3 * across),
  0.5 * chase(beat + (isOdd ? Math.PI : 0)),
];

/** Depends on the time alone. The end of the last scene leads into the first, as the demo loops. */
export function demoLevelsAt(scenes: readonly DemoScene[], timeS: number): Map<number, Uint8Array> {
  const durationS = scenes[scenes.length - 1].toS;
  const beat = (timeS / durationS) * Math.round(durationS / (2 * BAR_S)) * 4 * Math.PI;
  const index = Math.max(
    0,
    scenes.findLastIndex(({ fromS }) => fromS <= timeS),
  );
  const [scene, before] = [scenes[index], scenes.at(index - 1) ?? scenes[index]];
  const entered = faded(timeS - scene.fromS);
  const moving = entered * (scene.heldS > scene.fromS ? 1 - faded(timeS - scene.heldS + CROSSFADE_S) : 0);
  const slots = new Uint8Array(UNIVERSE_SLOTS);

  for (const [number, fixture] of DEMO_FIXTURES.entries()) {
    const { role, placeM, offset } = fixture;
    const [across, isOdd] = [placeM[0] / WINGS_M, number % 2 === 1];
    const rgb = mixed(colorOf(before, fixture), colorOf(scene, fixture), entered);
    if (role === "par") {
      slots.set(
        rgb.map((level) => level * chase(2 * beat - 14 * Math.abs(across))),
        offset,
      );
      continue;
    }
    const inSky = () =>
      mixed(
        mixed(holding(before, across, beat), holding(scene, across, beat), entered),
        MOVING[index % MOVING.length](across, beat, isOdd),
        moving,
      );
    const [sideDeg, forwardDeg, dimmer] = role === "sky" ? inSky() : ON_DECK(across, beat, isOdd);
    const [side, forward] = [Math.tan(sideDeg * RAD) * (role === "sky" ? -1 : 1), Math.tan(forwardDeg * RAD)];
    const [panDeg, tiltDeg] = [Math.atan2(side, forward) / RAD, Math.atan(Math.hypot(side, forward)) / RAD];
    const zoom = role === "sky" ? 0 : 55;
    slots.set([...sixteenBits(panDeg / 540), ...sixteenBits(tiltDeg / 270), 255 * dimmer, 0, zoom, ...rgb], offset);
  }
  return new Map([[DEMO_UNIVERSE, slots]]);
}

/** The middle of the rig has one colour, and its wings and the deck the other. */
function colorOf({ beams }: DemoScene, { role, placeM: [xM] }: DemoFixture): number[] {
  const color = beams[role === "deck" || Math.abs(xM) > WINGS_M / 2 ? 1 : 0];
  return [color >> 16, (color >> 8) & 0xff, color & 0xff];
}

function faded(sinceS: number): number {
  const share = Math.min(Math.max(sinceS / CROSSFADE_S, 0), 1);
  return share * share * (3 - 2 * share);
}

function mixed(from: number[], to: number[], share: number): number[] {
  return from.map((value, index) => value + (to[index] - value) * share);
}

/** `share` is of a channel's whole range, from its middle. */
function sixteenBits(share: number): number[] {
  const value = Math.round((share + 0.5) * 0xffff);
  return [value >> 8, value & 0xff];
}
