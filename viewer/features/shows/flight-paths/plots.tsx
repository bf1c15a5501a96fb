import type { JSX } from "preact";
import type { PreviewPath, RoutePreview } from "#contract/api/flight-path-schemas.ts";
import { type Line, linearScale, type Point, roundStep, type Span, ticksIn } from "#core/charts/chart-geometry.ts";
import { Chart, strokes } from "#ui/charts/chart.tsx";
import { lengthText, partOf, spanOf } from "./plot-geometry.ts";
import { strings } from "./strings.ts";

const WIDTH = 620;
const MAP = { height: 300, margin: 36, gridPx: 40 };
const PROFILE = { height: 116, left: 52, right: 16, top: 26, bottom: 22 };

interface Props {
  preview: RoutePreview;
}

/** From above, north up, on one scale both ways. */
export function TopView({ preview }: Props): JSX.Element {
  const { before, after } = preview;
  const text = strings();
  const east = spanOf([before.eastM, after.eastM], 2);
  const north = spanOf([before.northM, after.northM], 2);
  const pxPerM = Math.min((WIDTH - 2 * MAP.margin) / sizeOf(east), (MAP.height - 2 * MAP.margin) / sizeOf(north));
  const around = (span: Span, px: number): Span => [middleOf(span) - px / 2 / pxPerM, middleOf(span) + px / 2 / pxPerM];
  const [across, along] = [around(east, WIDTH), around(north, MAP.height)];
  const [x, y] = [linearScale(across, [0, WIDTH]), linearScale(along, [MAP.height, 0])];
  const stepM = roundStep(MAP.gridPx / pxPerM);
  const lines = [
    gridOf(across, along, ticksIn(across, stepM), ticksIn(along, stepM)),
    ...linesOf(preview, (path) => path.eastM.map((eastM, index) => [eastM, path.northM[index]])),
  ];
  const last = after.eastM.length - 1;
  return (
    <Chart class="route-plot" label={text.topView} size={[WIDTH, MAP.height]} x={x} y={y} lines={lines}>
      <rect class="route-end" x={x(after.eastM[last]) - 4} y={y(after.northM[last]) - 4} width={8} height={8} />
      <circle class="route-start" cx={x(after.eastM[0])} cy={y(after.northM[0])} r={4.5} />
      <text x={12} y={19}>
        {text.topView}
      </text>
      <path class="route-rule" d={`M12 ${MAP.height - 17}v5h${stepM * pxPerM}v-5`} />
      <text x={18 + stepM * pxPerM} y={MAP.height - 11}>
        {lengthText(stepM)}
      </text>
      <path class="route-north" d={`M${WIDTH - 18} 25l5 15-5-4-5 4z`} />
      <text x={WIDTH - 18} y={19} text-anchor="middle">
        {text.north}
      </text>
    </Chart>
  );
}

export function HeightProfile({ preview }: Props): JSX.Element {
  const { before, after } = preview;
  const { height, left, right, top, bottom } = PROFILE;
  const up = spanOf([before.upM, after.upM], 2);
  const lengthM = Math.max(1, after.alongM[after.alongM.length - 1]);
  // GPS noise lengthens the log, so it is scaled to the flight path's length for comparison.
  const loggedM = before.alongM[before.alongM.length - 1];
  const shrink = loggedM > 0 ? after.alongM[after.alongM.length - 1] / loggedM : 1;
  const [x, y] = [linearScale([0, lengthM], [left, WIDTH - right]), linearScale(up, [height - bottom, top])];
  const pointsOf = (path: PreviewPath): Point[] =>
    path.alongM.map((alongM, index) => [path === before ? alongM * shrink : alongM, path.upM[index]]);
  const levels = ticksIn(up, roundStep(sizeOf(up) / 4));
  const lines: Line[] = [
    gridOf([0, lengthM], up, [], levels),
    { look: "route-under", points: [[0, up[0]], ...pointsOf(after), [after.alongM[after.alongM.length - 1], up[0]]] },
    ...linesOf(preview, pointsOf),
  ];
  return (
    <Chart class="route-plot" label={strings().profile} size={[WIDTH, height]} x={x} y={y} lines={lines}>
      <text x={12} y={16}>
        {strings().profile}
      </text>
      {levels.map((upM) => (
        <text key={upM} x={left - 8} y={y(upM) + 4} text-anchor="end">
          {lengthText(upM)}
        </text>
      ))}
      {ticksIn([0, lengthM * 0.98], roundStep(lengthM / 8)).map((alongM) => (
        <text key={alongM} x={x(alongM)} y={height - 6} text-anchor="middle">
          {lengthText(alongM)}
        </text>
      ))}
    </Chart>
  );
}

function gridOf(xSpan: Span, ySpan: Span, xTicks: number[], yTicks: number[]): Line {
  const upright = xTicks.map((x) => ySpan.map((y): Point => [x, y]));
  const level = yTicks.map((y) => xSpan.map((x): Point => [x, y]));
  return { look: "route-grid", points: strokes([...upright, ...level]) };
}

function linesOf({ before, after, route }: RoutePreview, pointsOf: (path: PreviewPath) => Point[]): Line[] {
  const limited = (limit: "climb" | "turn"): Point[] =>
    strokes(route.limited.filter((stretch) => stretch.limit === limit).map((each) => pointsOf(partOf(after, each))));
  return [
    { look: "route-climb", points: limited("climb") },
    { look: "route-turn", points: limited("turn") },
    { look: "route-before", points: pointsOf(before) },
    { look: "route-after", points: pointsOf(after) },
  ];
}

export function Legend({ preview }: Props): JSX.Element {
  const { legend } = strings();
  const limits = (["climb", "turn"] as const).filter((kind) =>
    preview.route.limited.some(({ limit }) => limit === kind),
  );
  return (
    <ul class="route-legend hint">
      {(["before", "after", "start", "end", ...limits] as const).map((kind) => (
        <li key={kind}>
          <svg viewBox="0 0 26 16" aria-hidden="true">
            {kind === "start" && <circle class="route-start" cx={18} cy={8} r={4.5} />}
            {kind === "end" && <rect class="route-end" x={14} y={4} width={8} height={8} />}
            {kind !== "start" && kind !== "end" && <path class={`route-${kind}`} d="M5 8h16" />}
          </svg>
          {legend[kind]}
        </li>
      ))}
    </ul>
  );
}

function sizeOf([least, most]: Span): number {
  return most - least;
}

function middleOf([least, most]: Span): number {
  return (least + most) / 2;
}
