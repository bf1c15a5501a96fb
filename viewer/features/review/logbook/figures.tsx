import type { JSX } from "preact";
import type { LogbookFigures } from "#contract/api/logbook-schemas.ts";
import { formatMetres, formatPercent, NO_VALUE } from "#ui/language/quantities.ts";
import { strings } from "./strings.ts";

/** Over the columns of `Figures`. */
export function FigureHeadings(): JSX.Element {
  const { drainPercentPerMin, worstDeviationM, dropouts, faults } = strings().orders;
  return <Columns texts={[drainPercentPerMin, worstDeviationM, dropouts, faults]} />;
}

export function Figures({ of }: { of: LogbookFigures }): JSX.Element {
  const { drainPercentPerMin: percent, drainVPerMin: volts, worstDeviationM, dropouts, faults } = of;
  const drain = percent === null ? volts !== null && `${volts.toFixed(2)} V` : formatPercent(percent, 1);
  const deviation = formatMetres((worstDeviationM ?? Number.NaN) * 100, 1);
  return <Columns texts={[drain ? strings().perMinute(drain) : null, deviation, dropouts, faults]} />;
}

function Columns({ texts }: { texts: Array<string | number | null> }): JSX.Element {
  return (
    <span class="logbook-figures hint">
      {texts.map((text, column) => (
        <span key={column}>{text ?? NO_VALUE}</span>
      ))}
    </span>
  );
}
