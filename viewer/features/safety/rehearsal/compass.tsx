import type { JSX, TargetedPointerEvent } from "preact";
import { strings } from "./strings.ts";

const STEP_DEG = 5;
const LETTERS_AT = [
  [0, -41],
  [42, 0],
  [0, 41],
  [-42, 0],
];

interface Props {
  fromDeg: number;
  isCalm: boolean;
  onTurn?(fromDeg: number): void;
}

/** The arrow points downwind. It can be dragged; keyboard users have the field beside it. */
export function Compass({ fromDeg, isCalm, onTurn }: Props): JSX.Element {
  const text = strings();
  const caption = isCalm ? text.calm : text.from(text.points[(Math.round(fromDeg / 45) + 8) % 8]);
  const turn = (event: TargetedPointerEvent<SVGSVGElement>): void => {
    if (event.buttons !== 1) return;
    const { x, y, width, height } = event.currentTarget.getBoundingClientRect();
    const angleDeg = (Math.atan2(event.clientX - x - width / 2, y + height / 2 - event.clientY) * 180) / Math.PI;
    onTurn?.((Math.round(angleDeg / STEP_DEG) * STEP_DEG + 360) % 360);
  };
  return (
    <figure class="wind-compass" data-calm={isCalm} data-turns={!!onTurn}>
      <svg viewBox="-48 -48 96 96" aria-hidden="true" onPointerDown={turn} onPointerMove={turn}>
        <circle r="31" />
        {LETTERS_AT.map(([x, y], at) => (
          <text key={at} x={x} y={y}>
            {text.letters[at]}
          </text>
        ))}
        <path d="M0-31V22M-7 12L0 23 7 12M-2-31a2 2 0 1 0 4 0a2 2 0 1 0-4 0" transform={`rotate(${fromDeg})`} />
      </svg>
      <figcaption class="hint">{caption}</figcaption>
    </figure>
  );
}
