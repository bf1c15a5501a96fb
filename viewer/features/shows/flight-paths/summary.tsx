import type { JSX } from "preact";
import type { RouteSummary } from "#contract/api/flight-path-schemas.ts";
import { messageText } from "#ui/language/messages.ts";
import { formatCount, formatMetres } from "#ui/language/quantities.ts";
import { formatShowTime } from "#ui/language/show-time.ts";
import { lengthText } from "./plot-geometry.ts";
import { strings } from "./strings.ts";

export function Summary({ route }: { route: RouteSummary }): JSX.Element {
  const text = strings();
  const figures = [
    [text.points, `${formatCount(route.pointsBefore)} → ${formatCount(route.pointsAfter)}`],
    [text.length, lengthText(Number(route.lengthM.toFixed(1)))],
    [text.duration, formatShowTime(route.durationS, 1)],
    [text.departure, formatMetres(route.largestDepartureM * 100, 2)],
  ];
  return (
    <>
      <dl class="route-figures">
        {figures.map(([name, figure]) => (
          <div key={name}>
            <dt class="hint">{name}</dt>
            <dd>{figure}</dd>
          </div>
        ))}
      </dl>
      {route.limitedCount > 0 && (
        <details>
          <summary>{text.limited(route.limitedCount)}</summary>
          <ul class="route-notes hint">
            {route.limited.map(({ limit, startS, endS, wanted }) => (
              <li key={`${limit}${startS}`}>
                {formatShowTime(startS, 1)}–{formatShowTime(endS, 1)} ·{" "}
                {wanted === null ? text.corner : text.wanted[limit](wanted.toFixed(limit === "climb" ? 1 : 0))}
              </li>
            ))}
          </ul>
        </details>
      )}
      {route.notes.length > 0 && (
        <ul class="route-notes hint warning" aria-label={text.warnings}>
          {route.notes.map((warning) => (
            <li key={warning.detail}>{messageText(warning)}</li>
          ))}
        </ul>
      )}
    </>
  );
}
