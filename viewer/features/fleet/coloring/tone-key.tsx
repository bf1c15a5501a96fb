import type { JSX } from "preact";
import { SIGN, TONES } from "#scene/coloring/bands.ts";

const OUTLINES = { [SIGN.diamond]: "M10 1l9 9-9 9-9-9z", [SIGN.square]: "M2.5 2.5h15v15h-15z" };

/** A legend symbol: a drone of this tone, as the scene draws it. */
export function ToneKey({ tone }: { tone: keyof typeof TONES }): JSX.Element {
  const { rgb, sign } = TONES[tone];
  return (
    <svg class="tone-key" viewBox="0 0 20 20" aria-hidden="true" style={{ color: `rgb(${rgb.join(" ")})` }}>
      <circle cx="10" cy="10" r={sign === SIGN.none ? 6 : 3.5} />
      {sign !== SIGN.none && <path d={OUTLINES[sign]} />}
    </svg>
  );
}
