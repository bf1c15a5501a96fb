import { Data3DTexture, LinearFilter, MathUtils, RedFormat, RepeatWrapping } from "three";

const SIDE = 32;

/** A tiling cube of random values, the same on every station. */
export function hazeNoise(): Data3DTexture {
  MathUtils.seededRandom(1);
  const values = Uint8Array.from({ length: SIDE ** 3 }, () => 256 * MathUtils.seededRandom());
  return Object.assign(new Data3DTexture(values, SIDE, SIDE, SIDE), {
    ...{ format: RedFormat, minFilter: LinearFilter, magFilter: LinearFilter, needsUpdate: true },
    ...{ wrapS: RepeatWrapping, wrapT: RepeatWrapping, wrapR: RepeatWrapping },
  });
}
