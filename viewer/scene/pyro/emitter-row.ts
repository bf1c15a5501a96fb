// An emitter is one source of sparks. It is a row of floats in a texture, which the shader reads as a struct.

/** Lengths are in metres, in the stage's axes. Colours are 0xRRGGBB in sRGB. */
const FIELDS = [
  // When it fires, and when its sparks start: later, for a shell's break. Both count from the start of the window.
  ...["launchS", "startS", "burnS", "seed"],
  // Where it stands, or else which row of the paths it follows.
  ...["north", "east", "up", "pathRow"],
  // On a drone, this turns with the heading. Nothing is drawn below the floor.
  ...["aimForward", "aimRight", "aimUp", "floorM"],
  // A spark or a star gets `reachM` far in `reachS`. Drag is per second. `spread` is a cone's half angle, in radians.
  ...["reachM", "reachS", "drag", "spread"],
  // A star is one spark, followed by the `trail` sparks that it sheds. `liftM` is how far a shell flies to its break,
  // or how high a waterfall hangs if it is put on the ground.
  ...["form", "trail", "sparkS", "liftM"],
  ...["color0", "color1", "color2", "color3"],
  // `toColor` is -1 for none.
  ...["colorCount", "toColor", "trailColor", "twinkle"],
  // `scatter` is how much the stars' speeds differ, from 0 to 1. `glowM` is the radius of the glow at its origin.
  ...["sizeM", "scatter", "glowM", "sparks"],
] as const;

export type EmitterField = (typeof FIELDS)[number];
export const ROW_SIZE = FIELDS.length;
export const AT = Object.fromEntries(FIELDS.map((name, index) => [name, index])) as Record<EmitterField, number>;

/** `jet` gives off sparks steadily. The others throw stars once. */
export const FORM = { jet: 0, cone: 1, comet: 2, lift: 3, sphere: 4, ring: 5 };
export const TWINKLE = { none: 0, glitter: 1, strobe: 2, crackle: 3 };

/** The height of what stands on the ground, wherever that is. */
export const ON_GROUND_M = -1e6;

/** Of every data texture, in texels. */
export const TEXTURE_WIDTH = 2048;

export const EMITTER_GLSL = /* glsl */ `
  uniform highp sampler2D emitters;

  struct Emitter { float ${FIELDS.join(", ")}; };

  ivec2 texelAt(int index) {
    return ivec2(index % ${TEXTURE_WIDTH}, index / ${TEXTURE_WIDTH});
  }

  Emitter emitterAt(int row) {
    vec4 texels[${ROW_SIZE / 4}];
    for (int i = 0; i < ${ROW_SIZE / 4}; i++) texels[i] = texelFetch(emitters, texelAt(row * ${ROW_SIZE / 4} + i), 0);
    return Emitter(${FIELDS.map((_, index) => `texels[${index >> 2}][${index & 3}]`).join(", ")});
  }
`;

/** Zeros for a number of texels, in whole lines of a texture. */
export function texelsFor(count: number): Float32Array {
  return new Float32Array(Math.max(1, Math.ceil(count / TEXTURE_WIDTH)) * TEXTURE_WIDTH * 4);
}
