import type { Beam } from "./profile.ts";
import type { Triple } from "./transform.ts";

const WHITE: Triple = [1, 1, 1];

/** What the channels of a part and of its ancestors do to its light. All fixtures of a mode use one, in turn. */
export class PartLight {
  /** Whether a dimmer with a slot acts on it, and whether emitters do. These belong to the mode. */
  isDimmed = false;
  isMixed = false;

  /** False while a channel that acts on it is in a break that is not patched or not heard. */
  isHeard = true;
  share = 1;
  emittedR = 0;
  emittedG = 0;
  emittedB = 0;
  passedR = 1;
  passedG = 1;
  passedB = 1;
  isColorKnown = true;
  zoomDeg = Number.NaN;
  panDeg = Number.NaN;
  tiltDeg = Number.NaN;

  /** What leaves the lens, set by `resolve`. */
  intensity = 0;
  r = 0;
  g = 0;
  b = 0;

  /** Starts from its parent's light, or from a new one at the root. */
  inherit(parent: PartLight): void {
    this.isHeard = parent.isHeard;
    this.share = parent.share;
    this.emittedR = parent.emittedR;
    this.emittedG = parent.emittedG;
    this.emittedB = parent.emittedB;
    this.passedR = parent.passedR;
    this.passedG = parent.passedG;
    this.passedB = parent.passedB;
    this.isColorKnown = parent.isColorKnown;
    this.zoomDeg = parent.zoomDeg;
    this.panDeg = parent.panDeg;
    this.tiltDeg = parent.tiltDeg;
  }

  resolve(beam: Beam | undefined): void {
    this.intensity = this.share;
    if (!this.isMixed) {
      const lamp = beam?.color ?? WHITE;
      this.r = lamp[0] * this.passedR;
      this.g = lamp[1] * this.passedG;
      this.b = lamp[2] * this.passedB;
      return;
    }
    const peak = Math.max(this.emittedR, this.emittedG, this.emittedB);
    // With no dimmer, the emitters' own level is the intensity.
    if (!this.isDimmed) this.intensity *= Math.min(peak, 1);
    // Scaled rather than clipped, which would change the hue.
    const scale = peak > (this.isDimmed ? 1 : 0) ? 1 / peak : 1;
    this.r = this.emittedR * scale * this.passedR;
    this.g = this.emittedG * scale * this.passedG;
    this.b = this.emittedB * scale * this.passedB;
  }
}
