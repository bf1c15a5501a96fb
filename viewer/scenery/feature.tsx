import "./scenery.css";
import type { JSX } from "preact";
import { formatCount } from "../language/quantities.ts";
import { defineStrings } from "../language/strings.ts";
import type { Feature } from "../shell/feature.ts";
import { useStation } from "../station.ts";
import { livePointsOf } from "../swarm/swarm-layer.ts";
import { venueOf } from "../venue/venue-state.ts";
import { ledShade } from "./led-shade.ts";

const strings = defineStrings(
  { north: "N", northArrow: "North arrow", grid: "Grid" },
  { north: "北", northArrow: "指北针", grid: "网格" },
);

export const scenery: Feature = {
  layers(station) {
    const venue = venueOf(station);
    return [venue.sky, ledShade(livePointsOf(station), () => venue.ledShade.peek())];
  },
  Overlay: Bearings,
};

function Bearings(): JSX.Element {
  const { headingDeg, gridStepM } = useStation().director;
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
