import { type Signal, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";
import type { DroneSeries } from "#contract/api/review-schemas.ts";
import { linearScale, type Scale, type Span } from "#core/charts/chart-geometry.ts";
import {
  heldAt,
  LOOKS,
  PLOT_NAMES,
  type PlotName,
  plotOf,
  plotValueText,
  valueAt,
} from "#engines/review/drone-page/plots.ts";
import { Chart } from "#ui/charts/chart.tsx";
import { rulerMarks } from "#ui/language/show-time.ts";
import { language } from "#ui/language/strings.ts";
import { Button } from "#ui/widgets/button.tsx";
import { followDrag } from "#ui/widgets/drag.ts";
import { useSize } from "#ui/widgets/use-size.ts";
import { goTo, type OfFlight, pageStrings } from "../findings/findings.tsx";
import { zoomOf } from "../findings/zoom.ts";
import { utcTicks } from "../timeline/rulers.ts";
import { strings } from "./strings.ts";

const [GUTTER_PX, HEIGHT_PX, PADDING_PX] = [32, 40, 5];
/** The room that a time needs beside its tick. */
const LABEL_PX = 54;
const LEAST_DRAG_PX = 8;
const LEAST_SPAN_S = 2;

export interface OfDrone extends OfFlight {
  drone: DroneSeries;
}

/** Every plot on one time axis, under the review's cursor. */
export function Plots({ flight, drone }: OfDrone): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const widthPx = Math.max(useSize(frame).widthPx, 2 * GUTTER_PX);
  const draggedPx = useSignal<Span | undefined>();
  const zoom = zoomOf(flight);
  const endS = Math.max(drone.untilS, LEAST_SPAN_S);
  const [fromS, toS] = zoom.value ?? [0, endS];
  const x = linearScale([fromS, toS], [GUTTER_PX, widthPx]);
  const timeAt = (xPx: number): number => fromS + ((xPx - GUTTER_PX) / (widthPx - GUTTER_PX)) * (toS - fromS);

  const zoomTo = (middleS: number, wantedS: number): void => {
    const lengthS = Math.max(wantedS, LEAST_SPAN_S);
    const startS = Math.max(0, Math.min(middleS - lengthS / 2, endS - lengthS));
    zoom.value = lengthS < endS ? [startS, startS + lengthS] : undefined;
  };
  const onPointerDown = (press: PointerEvent): void => {
    const leftPx = frame.current?.getBoundingClientRect().left ?? 0;
    const xOf = ({ clientX }: PointerEvent): number => Math.max(GUTTER_PX, Math.min(clientX - leftPx, widthPx));
    followDrag(press, {
      move: (event) => (draggedPx.value = [Math.min(xOf(press), xOf(event)), Math.max(xOf(press), xOf(event))]),
      end(isCompleted) {
        const [startPx, endPx] = draggedPx.value ?? [0, 0];
        draggedPx.value = undefined;
        if (!isCompleted) return;
        if (endPx - startPx < LEAST_DRAG_PX) goTo(flight, timeAt(xOf(press)));
        else zoomTo(timeAt((startPx + endPx) / 2), timeAt(endPx) - timeAt(startPx));
      },
    });
  };

  const zeroMs = flight.utcMsAt(0);
  const view = { startS: fromS, endS: toS, widthPx: widthPx - GUTTER_PX };
  const marks = zeroMs === undefined ? rulerMarks(fromS, toS, view.widthPx) : utcTicks(zeroMs, view);
  const ticks = marks.filter(({ timeS }) => timeS >= fromS && timeS <= toS);
  const text = strings();
  return (
    <section class="drone-plots" aria-label={text.plots}>
      <div class="chips">
        <Button label={text.zoomIn} onClick={() => zoomTo(flight.clock.timeS(), (toS - fromS) / 2)} />
        <Button
          label={text.zoomOut}
          disabled={!zoom.value}
          onClick={() => zoomTo((fromS + toS) / 2, (toS - fromS) * 2)}
        />
        <Button label={text.whole} disabled={!zoom.value} onClick={() => (zoom.value = undefined)} />
      </div>
      <div ref={frame} class="plot-stack" onPointerDown={onPointerDown}>
        <p class="plot-times hint">
          {zeroMs !== undefined && "UTC"}
          {ticks.map(({ timeS, label }) => (
            <span
              key={timeS}
              class={x(timeS) + LABEL_PX > widthPx ? "before-tick" : ""}
              style={{ left: `${x(timeS)}px` }}
            >
              {label}
            </span>
          ))}
        </p>
        {PLOT_NAMES.map((name) => (
          <Plot key={name} {...{ flight, drone, name, x, widthPx }} ticksPx={ticks.map(({ timeS }) => x(timeS))} />
        ))}
        <Cursor {...{ flight, x, draggedPx }} spanS={[fromS, toS]} />
      </div>
      <ul class="plot-legend hint">
        {LOOKS.filter((look) => look !== "logged" || drone.fromLog)
          .reverse()
          .map((look) => (
            <li key={look}>
              <svg viewBox="0 0 18 10" aria-hidden="true">
                <path class={look} d={look === "spread" ? "M0 0h18v10H0z" : "M1 5h16"} />
              </svg>
              {pageStrings().looks[look]}
            </li>
          ))}
      </ul>
      <p class="hint">{text.gestures}</p>
    </section>
  );
}

function Plot(props: OfDrone & { name: PlotName; x: Scale; widthPx: number; ticksPx: number[] }): JSX.Element {
  const { flight, drone, name, x, widthPx, ticksPx } = props;
  const plot = useMemo(() => plotOf(drone, name), [drone, name]);
  const title = pageStrings().plots[name];
  const y = linearScale(plot?.range ?? [0, 1], [HEIGHT_PX - PADDING_PX, PADDING_PX]);
  const levels = plot?.levels ?? [];
  const grid = [
    ...levels.map(([level]) => `M${GUTTER_PX} ${y(level)}H${widthPx}`),
    ...ticksPx.map((xPx) => `M${xPx} ${PADDING_PX}V${HEIGHT_PX - PADDING_PX}`),
  ];
  return (
    <>
      <p class="plot-title">
        {title}
        {plot ? (
          <Readout flight={flight} drone={drone} name={name} />
        ) : (
          <span class="hint">{pageStrings().noValues}</span>
        )}
      </p>
      {plot && (
        <Chart label={title} size={[widthPx, HEIGHT_PX]} x={x} y={y} lines={plot.lines}>
          <path class="grid" d={grid.join("")} />
          {levels.map(([level, label]) => (
            <text key={level} x={GUTTER_PX - 5} y={y(level) + 4} text-anchor="end">
              {label}
            </text>
          ))}
        </Chart>
      )}
    </>
  );
}

/** The values at the cursor. Only this and the cursor are drawn again as it moves. */
function Readout({ flight, drone, name }: OfDrone & { name: PlotName }): JSX.Element {
  const timeS = flight.source.shownS.value ?? 0;
  const { value, isLogged } = valueAt(drone, name, timeS);
  const median = heldAt(drone.timesS, drone.fleet[name].median, timeS);
  const neighbour = name === "nearestM" ? valueAt(drone, "nearestId", timeS).value : null;
  const text = strings();
  return (
    <>
      <b>{plotValueText(name, value, language.value)}</b>
      {isLogged && <span class="from-log">{text.logged}</span>}
      {neighbour !== null && <span>{text.neighbour(neighbour)}</span>}
      <span class="hint">{text.fleet(plotValueText(name, median, language.value))}</span>
    </>
  );
}

function Cursor(props: OfFlight & { x: Scale; spanS: Span; draggedPx: Signal<Span | undefined> }): JSX.Element {
  const { flight, x, spanS } = props;
  const [timeS, dragged] = [flight.source.shownS.value ?? 0, props.draggedPx.value];
  return (
    <>
      {timeS >= spanS[0] && timeS <= spanS[1] && <div class="plot-cursor" style={{ left: `${x(timeS)}px` }} />}
      {dragged && <div class="plot-drag" style={{ left: `${dragged[0]}px`, width: `${dragged[1] - dragged[0]}px` }} />}
    </>
  );
}
