import type { Footprint } from "#contract/api/permit-schemas.ts";
import { CM_PER_M } from "#core/geo/units.ts";
import { playingSections } from "#model/curves/curve-player.ts";
import type { CurveShow } from "#model/curves/section-pack.ts";
import { showFacts } from "#model/curves/show-facts.ts";
import { polygonAround } from "#model/fences/polygons.ts";
import { addPart, chordDeviation, cubicAt, hullTop, PIECE_SIZE, Pieces, X, Y, Z } from "../safety/curves/pieces.ts";
import { Polynomial } from "../safety/curves/polynomial.ts";
import { TopView } from "../safety/results/top-view.ts";

const PRECISION_CM = 5;
const MOST_PARTS = 64;
/** The top view rounds to whole centimetres, and a player to single precision. */
const ROUNDING_CM = 1;
/** A lesser gap between two pieces is rounding. */
const JUMP_CM = 10;

/** What a show's flight takes up at every moment, not only at its keys, in the show's own frame. Unset if nothing flies. */
export function footprintOf(show: CurveShow, onProgress?: (share: number) => void): Footprint | undefined {
  const sections = playingSections(show);
  if (sections.length === 0) return undefined;
  const pieces = new Pieces(showFacts(show).durationS);
  const envelope = new Envelope();
  for (const [row, section] of sections.entries()) {
    pieces.end = 0;
    pieces.add(section, 0, pieces.durationS);
    envelope.addFlight(pieces);
    onProgress?.(row / sections.length);
  }
  return envelope.finish();
}

class Envelope {
  readonly #topView = new TopView();
  readonly #polynomial = new Polynomial();
  readonly #cubics = new Float64Array(12);
  #topCm = Number.NEGATIVE_INFINITY;
  #lowestStartCm = Number.POSITIVE_INFINITY;
  #topCmPerS = 0;
  #hasJumps = false;

  addFlight({ values, end }: Pieces): void {
    this.#topView.start(values[X], values[Y]);
    this.#lowestStartCm = Math.min(this.#lowestStartCm, values[Z]);
    for (let at = 0; at < end; at += PIECE_SIZE) {
      this.#addPath(values, at);
      this.#addHeight(values, at);
      this.#addSpeed(values, at);
      for (let axis = at + X; at > 0 && axis <= at + Z; axis += 4) {
        if (Math.abs(values[axis] - cubicAt(values, axis - PIECE_SIZE, 1)) > JUMP_CM) this.#hasJumps = true;
      }
    }
  }

  finish(): Footprint {
    return {
      hullCm: polygonAround(this.#topView.hullCm(), ROUNDING_CM),
      startsCm: this.#topView.finish().startsCm,
      topM: this.#topCm / CM_PER_M,
      lowestStartM: this.#lowestStartCm / CM_PER_M,
      topSpeedMps: this.#topCmPerS / CM_PER_M,
      hasJumps: this.#hasJumps,
    };
  }

  /** A cubic stays within the hull of its Bézier points, which lie the closer to it the shorter it is cut. */
  #addPath(values: Float64Array, at: number): void {
    this.#topView.visit(values[at + X], values[at + Y]);
    const deviationCm = chordDeviation(values, at + X);
    if (deviationCm === 0) {
      this.#topView.visit(cubicAt(values, at + X, 1), cubicAt(values, at + Y, 1));
      return;
    }
    const parts = Math.min(Math.ceil(Math.sqrt(deviationCm / PRECISION_CM)), MOST_PARTS);
    const cubics = this.#cubics;
    for (let part = 0; part < parts; part++) {
      for (let term = 0; term < 8; term++) cubics[term] = 0;
      addPart(values, at + X, part / parts, 1 / parts, 1, cubics, 0);
      addPart(values, at + Y, part / parts, 1 / parts, 1, cubics, 4);
      this.#topView.visit(cubics[0] + cubics[1] / 3, cubics[4] + cubics[5] / 3);
      this.#topView.visit(cubics[0] + (2 * cubics[1] + cubics[2]) / 3, cubics[4] + (2 * cubics[5] + cubics[6]) / 3);
      this.#topView.visit(cubicAt(cubics, 0, 1), cubicAt(cubics, 4, 1));
    }
  }

  #addHeight(values: Float64Array, at: number): void {
    if (hullTop(values, at + Z) <= this.#topCm) return;
    this.#polynomial.setCubic(values, at + Z, 1);
    this.#topCm = Math.max(this.#topCm, this.#peak());
  }

  #addSpeed(values: Float64Array, at: number): void {
    const spanS = values[at + 1] - values[at];
    if (spanS <= 0) return;
    const velocity = this.#cubics;
    // The velocity's own Bézier points bound it, which spares most pieces the exact peak.
    let [leaving, middle, arriving] = [0, 0, 0];
    for (let axis = 0; axis < 12; axis += 4) {
      for (let power = 1; power < 4; power++) velocity[axis + power - 1] = power * values[at + X + axis + power];
      velocity[axis + 3] = 0;
      leaving += velocity[axis] ** 2;
      middle += (velocity[axis] + velocity[axis + 1] / 2) ** 2;
      arriving += (velocity[axis] + velocity[axis + 1] + velocity[axis + 2]) ** 2;
    }
    if (Math.max(leaving, middle, arriving) <= (this.#topCmPerS * spanS) ** 2) return;
    this.#polynomial.setSquares(velocity, 3, 1);
    this.#topCmPerS = Math.max(this.#topCmPerS, Math.sqrt(this.#peak()) / spanS);
  }

  #peak(): number {
    return this.#polynomial.at(this.#polynomial.peakShare(0, 1));
  }
}
