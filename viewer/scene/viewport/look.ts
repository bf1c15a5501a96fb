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

/** A look that eases towards another never quite arrives. Less than this cannot be seen, and is not paid for. */
const UNSEEN = 0.004;
/** At the most blur, what was in the picture fades to 1/e in this time. */
const LONGEST_SMEAR_MS = 60;
/** After this many fading times, less than one level in 255 is left. */
const FADINGS_TO_NOTHING = 6;

/** The look with every part that cannot be told from plain made plain. */
export function visibleLook(look: Readonly<Look>): Look {
  const partOf = (name: keyof Look): number =>
    Math.abs(look[name] - PLAIN_LOOK[name]) > UNSEEN ? look[name] : PLAIN_LOOK[name];
  return {
    vignette: partOf("vignette"),
    saturation: partOf("saturation"),
    fog: partOf("fog"),
    motionBlur: partOf("motionBlur"),
  };
}

export function isSameLook(a: Readonly<Look>, b: Readonly<Look>): boolean {
  return a.vignette === b.vignette && a.saturation === b.saturation && a.fog === b.fog && a.motionBlur === b.motionBlur;
}

/** How much of the last picture is still in the next, `elapsedMs` later. */
export function shareKept(motionBlur: number, elapsedMs: number): number {
  return motionBlur > 0 ? Math.exp(-Math.max(elapsedMs, 1) / (motionBlur * LONGEST_SMEAR_MS)) : 0;
}

/** How long pictures must still be drawn after the last movement. */
export function smearLastsMs(motionBlur: number): number {
  return motionBlur * LONGEST_SMEAR_MS * FADINGS_TO_NOTHING;
}
