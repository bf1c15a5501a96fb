import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Scale } from "#core/charts/chart-geometry.ts";
import { whereaboutsOf } from "#engines/review/drone-page/drone-facts.ts";
import { MAP, pathMapOf } from "#engines/review/drone-page/path-map.ts";
import { valueAt } from "#engines/review/drone-page/plots.ts";
import { Chart } from "#ui/charts/chart.tsx";
import { language } from "#ui/language/strings.ts";
import { Button } from "#ui/widgets/button.tsx";
import { copyText } from "#ui/widgets/clipboard.ts";
import { QrCode } from "#ui/widgets/qr-code.tsx";
import { Moment, pageStrings } from "../findings/findings.tsx";
import type { OfDrone } from "./plots.tsx";
import { strings } from "./strings.ts";

export function LastKnown({ flight, drone }: OfDrone): JSX.Element {
  const [copied, setCopied] = useState<string>();
  const [text, last] = [pageStrings(), whereaboutsOf(drone, language.value)];
  const onEarth = last?.onEarth;
  const copy = async (coordinates: string) => setCopied((await copyText(coordinates)) ? coordinates : undefined);
  return (
    <section class="last-known" aria-label={text.lastKnown}>
      <h3>{text.lastKnown}</h3>
      {!last && <p class="hint">{text.noPosition}</p>}
      {last && (onEarth ? <b>{onEarth.coordinates}</b> : <p class="hint">{text.notOnEarth}</p>)}
      {last && <p class={last.isAirborne ? "warning" : ""}>{last.state}</p>}
      {onEarth && <QrCode text={onEarth.uri} label={text.qrCode} />}
      {last && (
        <Moment flight={flight} timeS={last.timeS}>
          <span>{last.age}</span>
        </Moment>
      )}
      {last && <p class="hint">{`${last.onStage} ${onEarth ? text.datum : ""}`}</p>}
      {onEarth && (
        <Button
          label={copied === onEarth.coordinates ? strings().copied : strings().copy}
          class="raised"
          onClick={() => copy(onEarth.coordinates)}
        />
      )}
    </section>
  );
}

export function Path({ flight, drone }: OfDrone): JSX.Element {
  const text = pageStrings();
  const map = pathMapOf(drone, text.north);
  return (
    <section>
      <h3>{text.path}</h3>
      {map && (
        <Chart label={text.path} class="path-map" size={[MAP.size, MAP.size]} x={map.x} y={map.y} lines={map.lines}>
          <path class="bearings" d={map.bearings + map.end} />
          {map.labels.map(({ x, y, text }) => (
            <text key={text} x={x} y={y}>
              {text}
            </text>
          ))}
          <Position flight={flight} drone={drone} x={map.x} y={map.y} />
        </Chart>
      )}
      <p class="hint">{map ? text.pathEnd : text.noPosition}</p>
    </section>
  );
}

function Position({ flight, drone, x, y }: OfDrone & { x: Scale; y: Scale }): JSX.Element | null {
  const timeS = flight.source.shownS.value ?? 0;
  const [eastM, northM] = [valueAt(drone, "eastM", timeS).value, valueAt(drone, "northM", timeS).value];
  return eastM === null || northM === null ? null : <circle cx={x(eastM)} cy={y(northM)} r={3} />;
}
