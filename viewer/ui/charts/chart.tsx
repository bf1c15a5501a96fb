// Not uPlot. Panning seven lanes of 2,000 values, 1,200 px wide, in Chromium without a GPU, took uPlot 1.6 21 ms a frame
// on the thread that also renders the swarm, and these SVG paths 5 ms (the whole process: 24 ms and 29 ms). The report
// shares the geometry, and has no script with which to paint a canvas.
import "./chart.css";
import type { ComponentChildren, JSX } from "preact";
import { type Line, linePath, type Point, type Scale } from "#core/charts/chart-geometry.ts";

interface Props {
  /** What a screen reader says. */
  label: string;
  class?: string;
  /** Of the view box, into which `x` and `y` map values. The style sheet gives the size on screen. */
  size: [width: number, height: number];
  x: Scale;
  y: Scale;
  /** Later lines are drawn over earlier ones. */
  lines: Line[];
  /** Labels and markers, drawn on top. */
  children?: ComponentChildren;
}

export function Chart({ label, class: look = "", size, x, y, lines, children }: Props): JSX.Element {
  return (
    <svg
      class={`chart ${look}`}
      viewBox={`0 0 ${size.join(" ")}`}
      preserveAspectRatio="none"
      role="img"
      aria-label={label}
    >
      {lines.map(({ look, points, isStepped }) => (
        <path key={look} class={look} d={linePath(points, x, y, isStepped)} />
      ))}
      {children}
    </svg>
  );
}

/** Several separate strokes as one line. */
export function strokes(parts: Point[][]): Point[] {
  return parts.flatMap((points) => [...points, [0, null]]);
}
