import { QUALITIES, type Quality } from "#contract/limits/picture.ts";

export const FRAME_RATE_HZ = 30;
export const DURATIONS_S = [1, 5, 15];

/** The swarm sizes to measure, with the frame rates that SuperDroneLink publishes for an RTX 3060. */
export const SIZES: { drones: number; publishedFps?: number }[] = [
  { drones: 1000, publishedFps: 120 },
  { drones: 5000, publishedFps: 90 },
  { drones: 10_000, publishedFps: 60 },
  { drones: 65_536 },
];

/** What is drawn for one measurement. */
export interface Trial {
  drones: number;
  quality: Quality;
  isStaged?: boolean;
}

export const SIZE_TRIALS = SIZES.map(({ drones }): Trial => ({ drones, quality: "low" }));
/** The lowest level's is one of the sizes. */
export const QUALITY_TRIALS = QUALITIES.map(
  (quality): Trial => (quality === "low" ? SIZE_TRIALS[2] : { ...SIZE_TRIALS[2], quality }),
);
/** A rig and pyrotechnics. */
export const STAGING = {
  fixtures: 500,
  effects: 1000,
  trial: { ...SIZE_TRIALS[0], isStaged: true },
};
/** The slowest is last, so that stopping there keeps the other figures. */
export const TRIALS = [...new Set<Trial>([...SIZE_TRIALS, ...QUALITY_TRIALS, STAGING.trial])];

export interface Machine {
  gpu: string;
  widthPx: number;
  heightPx: number;
  /** The rate of animation frames while nothing is drawn. */
  refreshHz: number;
}

export interface StagingCost {
  /** The script time per frame that the fixtures and effects add. */
  addedMs: number;
  /** With a tenth of them. */
  tenthDrawCalls: number;
}

export interface Result {
  fps: number;
  /** Frame time: the median, the 95th and the 99th percentile. */
  frameMs: number[];
  /** Script time per frame. */
  mainThreadMs: number;
  /** The mean time to render one frame and wait for the GPU, which vsync does not limit. */
  drawMs: number;
  drawCalls: number;
  staging: StagingCost | undefined;
  /** What it was drawn at, which is lower than the trial's on a GPU that lacks float buffers. */
  quality: Quality;
}

const CAPPED_SHARE = 0.95;

export function isCapped({ fps }: Result, { refreshHz }: Machine): boolean {
  return fps >= refreshHz * CAPPED_SHARE;
}

export function percentile(values: readonly number[], percent: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil((percent / 100) * values.length) - 1];
}
