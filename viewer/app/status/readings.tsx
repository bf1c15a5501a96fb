import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import { useScene } from "#scene/scene.ts";
import { isLossy } from "#session/link/packet-loss.ts";
import { useSession } from "#session/session.ts";
import { formatCount, formatPercent, NO_VALUE } from "#ui/language/quantities.ts";
import { formatRates, isPausedShow, positionRatesHz } from "./rates.ts";
import { strings } from "./strings.ts";

/** The top bar's figures. */
export function Readings(): JSX.Element {
  const { link } = useSession();
  const { swarm } = useScene();
  const stats = link.status.value?.stats;
  const rates = useComputed(() => {
    const frame = link.sampleFrame();
    if (isPausedShow(frame, link.transport.value, link.stage.now())) return strings().paused;
    return formatRates(positionRatesHz(frame, link.roster.value, swarm, link.stage.now()));
  });
  const lossPercent = stats?.recentLossPercent ?? NaN;
  const text = strings();
  return (
    <dl class="readings">
      <div>
        <dt>{text.drones}</dt>
        <dd>
          <b>{stats ? formatCount(stats.connectedDrones + stats.connectingDrones) : NO_VALUE}</b>
          {!!stats?.lostDrones && <span class="warning"> · {text.lost(formatCount(stats.lostDrones))}</span>}
        </dd>
      </div>
      <div>
        <dt>{text.rate}</dt>
        <dd>
          <b>{stats ? rates.value : NO_VALUE}</b>
          {stats && (
            <span class="packet-rate">
              {" "}
              · {formatCount(stats.packetsPerSecond)} {text.packetsPerSecond}
            </span>
          )}
        </dd>
      </div>
      <div>
        <dt>{text.loss}</dt>
        <dd>
          <b class={isLossy(lossPercent) ? "warning" : ""}>{formatPercent(lossPercent, 1)}</b>
        </dd>
      </div>
    </dl>
  );
}
