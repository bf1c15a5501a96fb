import type { ShowSource } from "../sending/show-source.ts";

const RADIUS_M = 60;
const TURN_RAD_PER_S = 0.13;
const MORPH_PERIOD_S = 32;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

export interface BenchShowOptions {
  drones: number;
  /** The standard deviation of noise added to each coordinate. */
  noiseCm?: number;
  /** Nothing moves or changes colour. */
  still?: boolean;
}

/** A small seeded generator of numbers from 0 to 1. */
export function seededRandom(seed: number): () => number {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) | 0;
    return (state >>> 8) / 2 ** 24;
  };
}

/**
 * The benchmark show: a turning sphere that morphs into a waving flag at about 8 m/s. Ids are shuffled, so neighbours
 * in a frame are not neighbours in the sky, and every drone's colour changes in every frame at 30 Hz.
 */
export function benchShow({ drones, noiseCm = 0, still = false }: BenchShowOptions): ShowSource {
  const shuffle = seededRandom(1);
  const ids = Uint16Array.from({ length: drones }, (_, id) => id);
  for (let i = drones - 1; i > 0; i--) {
    const other = Math.floor(shuffle() * (i + 1));
    [ids[i], ids[other]] = [ids[other], ids[i]];
  }
  const columns = Math.ceil(Math.sqrt(drones * 1.5));
  const rows = Math.ceil(drones / columns);

  return {
    ids,
    durationS: Number.POSITIVE_INFINITY,
    sample(showTimeS, positionsM, colors) {
      const timeS = 3 + (still ? 0 : showTimeS);
      const flag = 0.5 - 0.5 * Math.cos((2 * Math.PI * timeS) / MORPH_PERIOD_S);
      const random = seededRandom(Math.round(timeS * 1000));
      // The sum of three uniform numbers is near enough to normal, and has a standard deviation of a half.
      const noiseM = (): number => (noiseCm === 0 ? 0 : ((random() + random() + random() - 1.5) * 2 * noiseCm) / 100);
      for (let i = 0; i < drones; i++) {
        const height = 1 - (2 * (i + 0.5)) / drones;
        const ringM = RADIUS_M * Math.sqrt(1 - height * height);
        const angle = i * GOLDEN_ANGLE + timeS * TURN_RAD_PER_S;
        const across = (i % columns) / columns - 0.5;
        const down = Math.floor(i / columns) / rows - 0.5;
        const waveM = 6 * Math.sin(across * 12 - timeS * 1.2);
        positionsM[i * 3] = (1 - flag) * ringM * Math.cos(angle) + flag * waveM + noiseM();
        positionsM[i * 3 + 1] = (1 - flag) * ringM * Math.sin(angle) + flag * across * 180 + noiseM();
        positionsM[i * 3 + 2] = 80 + (1 - flag) * RADIUS_M * height - flag * down * 120 + noiseM();
        for (let channel = 0; channel < 3; channel++) {
          colors[i * 4 + channel] = 128 + 127 * Math.sin(timeS * 2 + height * 5 + across * 3 + channel * 2.1);
        }
        colors[i * 4 + 3] = 255;
      }
    },
  };
}
