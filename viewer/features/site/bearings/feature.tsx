import "./bearings.css";
import type { JSX } from "preact";
import type { Feature } from "#scene/feature.ts";
import { useScene } from "#scene/scene.ts";
import { ledShade } from "#scene/swarm/led-shade.ts";
import { formatCount } from "#ui/language/quantities.ts";
import { defineStrings } from "#ui/language/strings.ts";

const strings = defineStrings(
  { north: "N", northArrow: "North arrow", grid: "Grid" },
  { north: "北", northArrow: "指北针", grid: "网格" },
);

/** The sky and its ground grid, with the north arrow and the grid's scale. */
export const bearings: Feature = ({ scene }) => ({
  layers: [scene.sky, ledShade(scene.leds, () => scene.scenery.ledShade.peek())],
  slots: { overlays: [Bearings] },
});

function Bearings(): JSX.Element {
  const { headingDeg, gridStepM } = useScene().rig;
  const text = strings();
  return (
    <div class="bearings">
      <svg viewBox="-26 -26 52 52" role="img" aria-label={text.northArrow}>
        <circle r="25" />
        <g transform={`rotate(${-headingDeg.value})`}>
          <path d="M0-8 6 14 0 9-6 14Z" />
          <text y="-12">{text.north}</text>
        </g>
      </svg>
      <span>
        {text.grid} <b>{formatCount(gridStepM.value)} m</b>
      </span>
    </div>
  );
}
