import { TONES } from "#scene/coloring/bands.ts";
import type { TileMark } from "./tiles.ts";

type DrawnMark = Exclude<TileMark, "none">;

interface MarkLook {
  /** In a square of 20. */
  path: string;
  color: string;
  isFilled?: true;
}

const AMBER = `rgb(${TONES.warning.rgb.join(" ")})`;
const RED = `rgb(${TONES.error.rgb.join(" ")})`;

/** The shapes that the stage gives the same drones. An absent one, which is not on stage, is a dash. */
export const MARK_LOOKS: Record<DrawnMark, MarkLook> = {
  warning: { path: "M10 2.5l7.5 7.5-7.5 7.5L2.5 10z", color: AMBER },
  error: { path: "M4 4h12v12H4z", color: RED },
  absent: { path: "M4 10h12", color: AMBER },
  stale: { path: "M10 3.5a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13", color: AMBER },
  fault: { path: "M2.5 2.5h15v15h-15zM10 5.5v5.5M10 12.5v2", color: RED },
  lost: { path: "M4 4l12 12M16 4L4 16", color: AMBER },
  alarm: { path: "M10 2.5l6.5 3.75v7.5L10 17.5l-6.5-3.75v-7.5z", color: RED, isFilled: true },
};
