/** The post-processing settings. */
export interface Look {
  /** From 0 to 1, as are `fog` and `motionBlur`. */
  vignette: number;
  /** 1 leaves colours true. */
  saturation: number;
  fog: number;
  motionBlur: number;
  /** From 0 to 1: how well the bare ground and the horizon show at night. */
  moonlight: number;
}

export const PLAIN_LOOK: Readonly<Look> = { vignette: 0, saturation: 1, fog: 0, motionBlur: 0, moonlight: 0 };
const PARTS = Object.keys(PLAIN_LOOK) as (keyof Look)[];

/** Easing never quite reaches its goal. A smaller difference from plain is invisible, so its pass is skipped. */
const UNSEEN = 0.004;
/** At full motion blur, the previous frame decays to 1/e in this time. */
const LONGEST_SMEAR_MS = 60;
/** After this many time constants, less than one level in 255 is left. */
const FADINGS_TO_NOTHING = 6;

/** Snaps each value that is almost plain to plain. */
export function visibleLook(look: Readonly<Look>): Look {
  const partOf = (name: keyof Look): number =>
    Math.abs(look[name] - PLAIN_LOOK[name]) > UNSEEN ? look[name] : PLAIN_LOOK[name];
  return {
    vignette: partOf("vignette"),
    saturation: partOf("saturation"),
    fog: partOf("fog"),
    motionBlur: partOf("motionBlur"),
    moonlight: partOf("moonlight"),
  };
}

export function isSameLook(a: Readonly<Look>, b: Readonly<Look>): boolean {
  return PARTS.every((name) => a[name] === b[name]);
}

/** The weight of the previous frame in the next, `elapsedMs` later. */
export function shareKept(motionBlur: number, elapsedMs: number): number {
  return motionBlur > 0 ? Math.exp(-Math.max(elapsedMs, 1) / (motionBlur * LONGEST_SMEAR_MS)) : 0;
}

/** How long rendering must go on after the last movement, for the blur to fade. */
export function smearLastsMs(motionBlur: number): number {
  return motionBlur * LONGEST_SMEAR_MS * FADINGS_TO_NOTHING;
}
