export const FRAME_RATE_HZ = 30;

/** The swarm sizes to measure, with the frame rates that SuperDroneLink publishes for an RTX 3060. */
export const SIZES: { drones: number; publishedFps?: number }[] = [
  { drones: 1000, publishedFps: 120 },
  { drones: 5000, publishedFps: 90 },
  { drones: 10_000, publishedFps: 60 },
  { drones: 65_536 },
];

export interface Machine {
  gpu: string;
  widthPx: number;
  heightPx: number;
  /** The rate of animation frames while nothing is drawn. */
  refreshHz: number;
}

export interface Result {
  fps: number;
  /** Frame time: the median, the 95th and the 99th percentile. */
  frameMs: number[];
  /** Script time per frame. */
  mainThreadMs: number;
  /** The mean time to render one frame and wait for the GPU, which vsync does not limit. */
  drawMs: number;
}

const SOFTWARE = /swiftshader|llvmpipe|softpipe|lavapipe|software|basic render/i;
const CAPPED_SHARE = 0.95;

export function isSoftware({ gpu }: Machine): boolean {
  return SOFTWARE.test(gpu);
}

export function isCapped({ fps }: Result, { refreshHz }: Machine): boolean {
  return fps >= refreshHz * CAPPED_SHARE;
}

export function percentile(values: readonly number[], percent: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil((percent / 100) * values.length) - 1];
}
