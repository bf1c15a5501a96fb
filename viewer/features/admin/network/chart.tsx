import type { JSX } from "preact";
import { useSession } from "#session/session.ts";
import { formatAge } from "#ui/language/quantities.ts";
import { chartPath, chartTop, type Figure, HISTORY_MS, trafficHistoryOf } from "./history.ts";
import { strings } from "./strings.ts";

interface Props {
  figure: Figure;
  label: string;
  format(value: number): string;
  isTrouble?(value: number): boolean;
}

/** One figure of the status: its present value, and its recent past from zero up. */
export function Chart({ figure, label, format, isTrouble }: Props): JSX.Element {
  const session = useSession();
  const { link } = session;
  const samples = trafficHistoryOf(session).samples.value;
  const present = link.status.value?.stats[figure] ?? undefined;
  const highest = Math.max(0, ...samples.map((sample) => sample[figure] ?? 0));
  const top = chartTop(highest);
  const text = strings();
  return (
    <figure class="chart">
      <figcaption>
        {label}{" "}
        {present === undefined ? text.unknown : <b class={isTrouble?.(present) ? "warning" : ""}>{format(present)}</b>}
        <span class="hint">0 – {format(top)}</span>
      </figcaption>
      <svg
        viewBox="0 0 100 100"
        preserveAspectRatio="none"
        role="img"
        aria-label={text.chart(label, formatAge(HISTORY_MS))}
        data-trouble={isTrouble?.(highest)}
      >
        <path d={chartPath(samples, figure, top, performance.now())} />
      </svg>
    </figure>
  );
}
