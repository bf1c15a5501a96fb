import { Color, type Object3D } from "three";
import { PLAIN_MOVING_HEAD } from "#model/lighting/built-in-profiles.ts";
import { type Fixture, UNIVERSE_SLOTS } from "#model/lighting/rig.ts";
import type { Sky } from "../sky/sky.ts";
import { RigDrawing } from "./rig-drawing.ts";

const [MODE] = PLAIN_MOVING_HEAD.modes;
const [SLOTS] = MODE.footprints;
const PER_UNIVERSE = Math.floor(UNIVERSE_SLOTS / SLOTS);
const PER_ROW = 50;
const SPACING_M = 2.5;

/** Rows of moving heads that stand on the ground. All are lit, and each `update` turns them all. */
export function benchmarkRig(
  count: number,
  sky: Sky,
): { object: Object3D; update(timeS: number): void; dispose(): void } {
  const levels = new Map<number, Uint8Array>();
  const fixtures: Fixture[] = [];
  const slotsOf: DataView[] = [];
  for (let index = 0; index < count; index++) {
    const [universe, offset] = [1 + Math.floor(index / PER_UNIVERSE), (index % PER_UNIVERSE) * SLOTS];
    const slots = levels.get(universe) ?? new Uint8Array(UNIVERSE_SLOTS);
    const rgb = new Color().setHSL((index % PER_ROW) / PER_ROW, 1, 0.5).multiplyScalar(255);
    // After pan and tilt come the dimmer, the strobe, the zoom and the colour.
    slots.set([255, 0, 10, ...rgb], offset + 4);
    levels.set(universe, slots);
    slotsOf.push(new DataView(slots.buffer, offset));
    const [xM, yM] = [((index % PER_ROW) - PER_ROW / 2) * SPACING_M, Math.floor(index / PER_ROW) * SPACING_M];
    fixtures.push({
      ...{ id: `${index}`, name: "", number: "", profile: PLAIN_MOVING_HEAD.name, mode: MODE.name },
      addresses: [{ universe, address: offset + 1 }],
      transform: [1, 0, 0, 0, -1, 0, 0, 0, -1, xM, yM, 0],
    });
  }
  const drawing = new RigDrawing({ profiles: [], fixtures, scenery: [] }, new Map(), sky);
  return {
    object: drawing.object,
    update(timeS) {
      for (let index = 0; index < count; index++) {
        slotsOf[index].setUint16(0, 0x8000 + 0x3000 * Math.sin(0.5 * timeS + 0.13 * index));
        slotsOf[index].setUint16(2, 0x8000 + 0x2400 * Math.sin(0.9 * timeS + 0.2 * index));
      }
      drawing.show(levels, timeS);
    },
    dispose: () => drawing.dispose(),
  };
}
