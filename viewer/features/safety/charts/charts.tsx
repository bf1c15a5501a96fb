import "./charts.css";
import { type ReadonlySignal, useSignal } from "@preact/signals";
import { Fragment, type JSX } from "preact";
import { useRef } from "preact/hooks";
import type { CheckResult } from "#client/index.ts";
import { LIMIT_OF } from "#contract/limits/safety-limits.ts";
import { linearScale } from "#core/charts/chart-geometry.ts";
import { useSession } from "#session/session.ts";
import type { SlotProps } from "#session/slots/slots.tsx";
import { Chart } from "#ui/charts/chart.tsx";
import { followDrag } from "#ui/widgets/drag.ts";
import { useSize } from "#ui/widgets/use-size.ts";
import { checkerOf } from "../check/checker.ts";
import { strings as checkStrings } from "../check/strings.ts";
import { formatLimit, formatValue, MEASURES, UNITS } from "../measures.ts";
import { strings as safetyStrings } from "../strings.ts";
import { chartedResult } from "./charts-switch.tsx";
import { strings } from "./strings.ts";
import { bridged, type Series, topOf, worstBetween, worstByPixel } from "./trace.ts";

interface Lane {
  name: string;
  unit: string;
  /** Fences have findings and no curve. */
  series?: Series;
  findings: { startS: number; endS: number; timeS: number }[];
}

/** Rows of the ruler: each quantity's name and value in the gutter, and its curve under the times. */
export function Charts({ show, widthPx, timeAt, onWheel }: SlotProps["timelineLanes"]): JSX.Element | null {
  const session = useSession();
  const pointerXPx = useSignal<number | undefined>();
  const result = chartedResult(session, show);
  if (!result) return null;
  const outdatedBy = checkerOf(session).outdatedBy(show, result);
  const point = (event: PointerEvent): void => {
    pointerXPx.value = Math.floor(session.timeAxis.xOf(timeAt(event), widthPx));
  };
  return (
    <section class="charts" aria-label={strings().charts} data-outdated={!!outdatedBy}>
      {lanesOf(result).map((lane) => (
        <Fragment key={lane.name}>
          <p class="chart-name">
            {lane.name} <Value lane={lane} widthPx={widthPx} pointerXPx={pointerXPx} />
          </p>
          <div
            class="chart-lane"
            onWheel={onWheel}
            onPointerMove={point}
            onPointerLeave={() => (pointerXPx.value = undefined)}
            onPointerDown={(press) => followDrag(press, { move: (event) => session.playback.seek(timeAt(event)) })}
          >
            <Plot lane={lane} widthPx={widthPx} />
          </div>
        </Fragment>
      ))}
      <Hairline xPx={pointerXPx} />
      {outdatedBy && <p class="charts-outdated surface warning">{checkStrings().outdated[outdatedBy]}</p>}
    </section>
  );
}

function lanesOf({ show, charts, limits, findings, counts, comparison }: CheckResult): Lane[] {
  const { kinds } = safetyStrings();
  const { stepS } = charts;
  const joined = (values: Series["values"]): Series["values"] =>
    show.kind === "recording" ? bridged(values, stepS) : values;
  const lanes = [...MEASURES, ...(counts.fence > 0 ? (["fence"] as const) : [])].map(
    (kind): Lane => ({
      name: kinds[kind],
      unit: UNITS[kind],
      findings: findings.filter((finding) => finding.kind === kind),
      ...(kind !== "fence" && {
        series: { values: joined(charts[kind]), stepS, limit: limits[LIMIT_OF[kind]], isLowBad: kind === "distance" },
      }),
    }),
  );
  if (!comparison) return lanes;
  const series = { values: joined(comparison.chart), stepS, limit: comparison.maxDeviationM, isLowBad: false };
  const strays = comparison.worst
    .filter(({ deviationM }) => deviationM > series.limit)
    .map(({ timeS }) => ({ startS: timeS, endS: timeS, timeS }));
  return [...lanes, { name: checkStrings().deviation, unit: "m", series, findings: strays }];
}

type Pointer = ReadonlySignal<number | undefined>;

/** The value under the pointer; without one, the worst in view. */
function Value(props: { lane: Lane; widthPx: number; pointerXPx: Pointer }): JSX.Element | null {
  const { timeAxis } = useSession();
  const { series, unit } = props.lane;
  if (!series) return null;
  const xPx = props.pointerXPx.value;
  const [leftPx, rightPx] = xPx === undefined ? [0, props.widthPx] : [xPx, xPx + 1];
  const value = worstBetween(series, timeAxis.timeOf(leftPx, props.widthPx), timeAxis.timeOf(rightPx, props.widthPx));
  return <b>{formatValue(value, unit)}</b>;
}

function Hairline({ xPx }: { xPx: Pointer }): JSX.Element | null {
  return xPx.value === undefined ? null : <div class="chart-hairline" style={{ translate: `${xPx.value}px` }} />;
}

function Plot({ lane: { name, unit, series, findings }, widthPx }: { lane: Lane; widthPx: number }): JSX.Element {
  const { timeAxis } = useSession();
  const frame = useRef<HTMLDivElement>(null);
  const { heightPx } = useSize(frame);
  const xOf = (timeS: number): number => Math.round(timeAxis.xOf(timeS, widthPx));
  const inView = findings.filter(({ startS, endS }) => xOf(endS) >= 0 && xOf(startS) <= widthPx);
  const spans = inView.map(({ startS, endS }) => `M${xOf(startS)} 0V${heightPx}H${xOf(endS) + 1}V0z`);
  const worstMoments = inView.map(({ timeS }) => `M${xOf(timeS) - 4} 0h9l-4.5 6z`);
  const top = series ? topOf(series) : 1;
  const y = linearScale([0, top], [heightPx - 2, 1]);
  const yOf = (value: number): number => y(Math.max(0, Math.min(top, value)));
  const points = series ? worstByPixel(series, widthPx, (xPx) => timeAxis.timeOf(xPx, widthPx)) : [];
  const limit = series && safetyStrings().limit(formatLimit(series.limit, unit));
  const worst = series && formatValue(worstBetween(series, 0, Infinity), unit);
  return (
    <div ref={frame}>
      <Chart
        label={limit && worst ? strings().chart(name, worst, limit) : name}
        size={[widthPx, heightPx]}
        x={(xPx) => xPx}
        y={yOf}
        lines={[{ look: "trace", points, isStepped: true }]}
      >
        <path class="spans" d={spans.join("")} />
        {series && <path class="limit" d={`M0 ${Math.round(yOf(series.limit)) + 0.5}H${widthPx}`} />}
        <path class="worst" d={worstMoments.join("")} />
      </Chart>
      {limit && <span>{limit}</span>}
    </div>
  );
}
