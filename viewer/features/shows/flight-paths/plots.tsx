import type { JSX } from "preact";
import type { PreviewPath, RoutePreview } from "#contract/api/flight-path-schemas.ts";
import { roundStep } from "#ui/language/quantities.ts";
import { lengthText, lineThrough, partOf, type Span, spanOf, ticksIn } from "./plot-geometry.ts";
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
  const x = (eastM: number): number => WIDTH / 2 + (eastM - middleOf(east)) * pxPerM;
  const y = (northM: number): number => MAP.height / 2 - (northM - middleOf(north)) * pxPerM;
  const stepM = roundStep(MAP.gridPx / pxPerM);
  const ticks = (span: Span, px: number): number[] =>
    ticksIn([middleOf(span) - px / 2 / pxPerM, middleOf(span) + px / 2 / pxPerM], stepM);
  const grid = [
    ...ticks(east, WIDTH).map((eastM) => `M${x(eastM)} 0V${MAP.height}`),
    ...ticks(north, MAP.height).map((northM) => `M0 ${y(northM)}H${WIDTH}`),
  ];
  const last = after.eastM.length - 1;
  return (
    <svg class="route-plot" viewBox={`0 0 ${WIDTH} ${MAP.height}`} role="img" aria-label={text.topView}>
      <path class="route-grid" d={grid.join("")} />
      <Lines preview={preview} draw={(path) => lineThrough(path.eastM.map(x), path.northM.map(y))} />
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
    </svg>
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
  const x = (alongM: number): number => left + (alongM / lengthM) * (WIDTH - left - right);
  const y = (upM: number): number => height - bottom - ((upM - up[0]) / sizeOf(up)) * (height - top - bottom);
  const draw = (path: PreviewPath): string =>
    lineThrough(
      path.alongM.map((alongM) => x(path === before ? alongM * shrink : alongM)),
      path.upM.map(y),
    );
  const levels = ticksIn(up, roundStep(sizeOf(up) / 4));
  return (
    <svg class="route-plot" viewBox={`0 0 ${WIDTH} ${height}`} role="img" aria-label={strings().profile}>
      <path class="route-grid" d={levels.map((upM) => `M${left} ${y(upM)}H${WIDTH - right}`).join("")} />
      <path class="route-under" d={`${draw(after)}V${height - bottom}H${left}z`} />
      <Lines preview={preview} draw={draw} />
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
    </svg>
  );
}

function Lines({ preview, draw }: Props & { draw(path: PreviewPath): string }): JSX.Element {
  const { before, after, route } = preview;
  const limited = (limit: "climb" | "turn"): string =>
    route.limited.flatMap((stretch) => (stretch.limit === limit ? draw(partOf(after, stretch)) : [])).join("");
  return (
    <>
      <path class="route-climb" d={limited("climb")} />
      <path class="route-turn" d={limited("turn")} />
      <path class="route-before" d={draw(before)} />
      <path class="route-after" d={draw(after)} />
    </>
  );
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
