import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import { type Frame, isStale, type Roster, type Transport } from "#client/index.ts";
import { POSITION_STALE_MS } from "#contract/stream/frame.ts";
import { measuredStats } from "#session/link/measured-stats.ts";
import { isLossy } from "#session/link/packet-loss.ts";
import { useSession } from "#session/session.ts";
import type { ShownSwarm } from "#session/swarm/shown-swarm.ts";
import { formatCount, formatPercent, NO_VALUE } from "#ui/language/quantities.ts";
import { strings } from "./strings.ts";

const AIRCRAFT_SAMPLED = 64;

/** The top bar's figures. They are the present's, also during a review. */
export function Readings(): JSX.Element {
  const { link, review } = useSession();
  const { swarm } = link.stage.receivers.frame;
  const stats = measuredStats(link.status.value);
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
        <dt>{review.isOpen.value ? text.liveDrones : text.drones}</dt>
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

/**
 * How often a drone gets a new position: one rate for real aircraft and one for the rest, if there are any. Aircraft
 * report independently, so their combined frame rate says nothing about any one of them.
 */
function positionRatesHz(
  frame: Frame | undefined,
  { aircraftIds, lostIds, connectingIds }: Roster,
  swarm: ShownSwarm,
  nowMs: number,
): number[] {
  if (!frame) return [];
  const intervalsMs: number[] = [];
  const step = Math.ceil(aircraftIds.length / AIRCRAFT_SAMPLED);
  for (let index = 0; index < aircraftIds.length; index += step) {
    const id = aircraftIds[index];
    const isFresh = nowMs - swarm.placedAtMs(id) <= POSITION_STALE_MS;
    if (isFresh && swarm.intervalMs(id) > 0) intervalsMs.push(swarm.intervalMs(id));
  }
  const medianMs = intervalsMs.sort((a, b) => a - b).at(intervalsMs.length >> 1);
  const ratesHz = medianMs ? [1000 / medianMs] : [];

  const hasOthers =
    aircraftIds.length === 0 || frame.count + lostIds.length + connectingIds.length > aircraftIds.length;
  const feeds = frame.feeds.filter((feed) => feed.intervalMs > 0 && !isStale(feed, nowMs));
  if (hasOthers && feeds.length > 0) ratesHz.push(Math.max(...feeds.map((feed) => 1000 / feed.intervalMs)));
  return ratesHz;
}

/** A paused show or rehearsal resends its frame slowly, as a keep-alive. That rate would look like a poor link. */
function isPausedShow(frame: Frame | undefined, transport: Transport | undefined, nowMs: number): boolean {
  if (transport?.state !== "paused" || !frame?.feeds.length) return false;
  const pausedMode = transport.mode === "compare" ? "simulated" : "playback";
  return frame.feeds.every((feed) => feed.mode === pausedMode && !isStale(feed, nowMs));
}

function formatRates(ratesHz: number[]): string {
  const figures = ratesHz.toSorted((a, b) => a - b).map((rateHz) => rateHz.toFixed(rateHz < 3 ? 1 : 0));
  return figures.length > 0 ? `${[...new Set(figures)].join("–")} Hz` : NO_VALUE;
}
