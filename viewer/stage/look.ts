/** How the picture is graded. */
export interface Look {
  /** From 0 to 1, as are `fog` and `motionBlur`. */
  vignette: number;
  /** 1 leaves colours true. */
  saturation: number;
  fog: number;
  motionBlur: number;
}

export const PLAIN_LOOK: Readonly<Look> = { vignette: 0, saturation: 1, fog: 0, motionBlur: 0 };
