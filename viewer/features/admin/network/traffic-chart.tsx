import type { JSX } from "preact";
import { linearScale } from "#core/charts/chart-geometry.ts";
import { useSession } from "#session/session.ts";
import { Chart } from "#ui/charts/chart.tsx";
import { formatAge } from "#ui/language/quantities.ts";
import { chartTop, type Figure, HISTORY_MS, pointsOf, trafficHistoryOf } from "./history.ts";
import { strings } from "./strings.ts";

interface Props {
  figure: Figure;
  label: string;
  format(value: number): string;
  isTrouble?(value: number): boolean;
}

/** One figure of the status: its present value, and its recent past from zero up. */
export function TrafficChart({ figure, label, format, isTrouble }: Props): JSX.Element {
  const session = useSession();
  const { link } = session;
  const samples = trafficHistoryOf(session).samples.value;
  const present = link.status.value?.stats[figure] ?? undefined;
  const highest = Math.max(0, ...samples.map((sample) => sample[figure] ?? 0));
  const top = chartTop(highest);
  const nowMs = performance.now();
  const text = strings();
  return (
    <figure class="traffic-chart" data-trouble={isTrouble?.(highest)}>
      <figcaption>
        {label}{" "}
        {present === undefined ? text.unknown : <b class={isTrouble?.(present) ? "warning" : ""}>{format(present)}</b>}
        <span class="hint">0 – {format(top)}</span>
      </figcaption>
      <Chart
        label={text.chart(label, formatAge(HISTORY_MS))}
        size={[100, 100]}
        x={linearScale([nowMs - HISTORY_MS, nowMs], [0, 100])}
        y={linearScale([0, top], [100, 0])}
        lines={[{ look: "trace", points: pointsOf(samples, figure) }]}
      />
    </figure>
  );
}
