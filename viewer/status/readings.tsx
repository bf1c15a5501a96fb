import type { JSX } from "preact";
import { isStale } from "../../lib/stream/frame.ts";
import { formatCount, NO_VALUE } from "../language/quantities.ts";
import { useStation } from "../station.ts";
import { strings } from "./strings.ts";

/** The top bar's figures. */
export function Readings(): JSX.Element {
  const { link } = useStation();
  const stats = link.status.value?.stats;
  const feeds = link.sampleFrame()?.feeds.filter((feed) => feed.intervalMs > 0 && !isStale(feed, link.stage.now()));
  const rateHz = feeds?.length ? Math.max(...feeds.map((feed) => 1000 / feed.intervalMs)) : undefined;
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
          <b>{stats && rateHz ? `${rateHz.toFixed(rateHz < 3 ? 1 : 0)} Hz` : NO_VALUE}</b>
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
          <b class={stats && stats.packetLossPercent >= 0.05 ? "warning" : ""}>
            {stats ? `${stats.packetLossPercent.toFixed(1)}%` : NO_VALUE}
          </b>
        </dd>
      </div>
    </dl>
  );
}
