import type { JSX } from "preact";
import { gpsFixOf } from "#contract/limits/enums.ts";
import { SIGN, TONES, toneOf } from "#scene/coloring/bands.ts";
import { formatPercent, NO_VALUE } from "#ui/language/quantities.ts";
import { strings } from "./strings.ts";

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

/** NaN is unknown. */
export function BatteryLabel({ percent }: { percent: number }): JSX.Element {
  return <Graded tone={toneOf("battery", percent)} text={formatPercent(percent)} />;
}

/** `fix` is MAVLink's fix type; NaN is unknown. */
export function FixLabel({ fix }: { fix: number }): JSX.Element {
  return <Graded tone={toneOf("fix", fix)} text={Number.isNaN(fix) ? NO_VALUE : strings().fixes[gpsFixOf(fix)]} />;
}

function Graded({ tone, text }: { tone: keyof typeof TONES; text: string }): JSX.Element {
  if (TONES[tone].sign === SIGN.none) return <span>{text}</span>;
  return (
    <span class={tone}>
      <ToneKey tone={tone} />
      {text}
    </span>
  );
}
