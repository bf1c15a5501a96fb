import type { CameraTrack } from "#contract/api/camera-schemas.ts";
import type { EffectFields } from "#contract/api/pyro-schemas.ts";
import type { DemoShow } from "../demo-show.ts";
import { demoCameras } from "./cameras.ts";
import { demoPyro } from "./pyro.ts";
import { type DemoScene, scenesOf } from "./scenes.ts";

/** What the demo has besides its drones, as plain data. It depends on their number alone. */
export interface DemoStaging {
  durationS: number;
  scenes: DemoScene[];
  effects: EffectFields[];
  track: CameraTrack;
}

export function demoStaging(show: DemoShow): DemoStaging {
  const drones = show.ids.length;
  const [positionsM, colors] = [new Float32Array(drones * 3), new Uint8Array(drones * 4)];
  const positionsAt = (timeS: number): Float32Array => {
    show.sample(timeS, positionsM, colors);
    return positionsM;
  };
  const scenes = scenesOf(show);
  const [effects, track] = [demoPyro(scenes, drones, positionsAt), demoCameras(scenes, drones, positionsAt)];
  return { durationS: show.durationS, scenes, effects, track };
}
