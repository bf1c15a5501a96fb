import "./network.css";
import type { JSX } from "preact";
import type { Source, Stats } from "#client/index.ts";
import { describeErrorReason } from "#contract/problems/ingest-problems.ts";
import { linearScale } from "#core/charts/chart-geometry.ts";
import { PollFailure } from "#session/controls/poll-failure.tsx";
import { measuredStats } from "#session/link/measured-stats.ts";
import { isLossy } from "#session/link/packet-loss.ts";
import { usePoll, valueIn } from "#session/link/use-poll.ts";
import { useSession } from "#session/session.ts";
import { Chart } from "#ui/charts/chart.tsx";
import { commonStrings } from "#ui/language/common-strings.ts";
import { formatAge, formatCount, formatPercent, NO_VALUE } from "#ui/language/quantities.ts";
import { language } from "#ui/language/strings.ts";
import { Facts } from "#ui/widgets/facts.tsx";
import { DmxUniverses } from "./dmx-universes.tsx";
import { chartTop, type Figure, HISTORY_MS, pointsOf, trafficHistoryOf } from "./history.ts";
import { LinkStateText } from "./link-state.tsx";
import { strings } from "./strings.ts";

const POLL_MS = 1000;
const MOST_SENDERS = 30;
const SILENT_AFTER_MS = 2000;
const PROTOCOLS: Partial<Record<string, string>> = {
  ldlink: "LDLink",
  mavlink: "MAVLink",
  skybrush: "Skybrush Server",
};

export function NetworkPanel(): JSX.Element {
  const session = useSession();
  const { link } = session;
  const status = link.status.value;
  const stats = measuredStats(status);
  const isIdle = trafficHistoryOf(session).samples.value.every(({ packetsPerSecond }) => packetsPerSecond === 0);
  const text = strings();
  if (!status) return <p class="panel-body hint">{commonStrings().unknownOffline}</p>;
  if (!stats) return <p class="panel-body hint">{text.notCounted}</p>;
  const hasFaults = stats.lostPacketCount > 0 || stats.parseErrors > 0 || !!stats.kernelDrops;
  return (
    <div class="panel-body compact network">
      {isIdle ? (
        <div>
          <p>{text.idle}</p>
          <p class="hint">{status.udpPorts.length > 0 ? text.sendTo(status.udpPorts.join(", ")) : text.noPort}</p>
        </div>
      ) : (
        <TrafficCharts stats={stats} />
      )}
      {(!isIdle || hasFaults) && <Totals stats={stats} />}
      <Senders />
      <DmxUniverses />
    </div>
  );
}

function TrafficCharts({ stats }: { stats: Stats }): JSX.Element {
  const text = strings();
  return (
    <div class="field-row traffic-charts">
      <TrafficChart
        stats={stats}
        figure="packetsPerSecond"
        label={text.packets}
        format={(rate) => text.perSecond(formatCount(rate))}
      />
      <TrafficChart
        stats={stats}
        figure="recentLossPercent"
        label={text.lossNow}
        format={(loss) => formatPercent(loss, 1)}
        isTrouble={isLossy}
      />
    </div>
  );
}

function Totals({ stats }: { stats: Stats }): JSX.Element {
  const text = strings();
  return (
    <Facts
      facts={{
        [text.lostPackets]: formatCount(stats.lostPacketCount),
        [text.badPackets]: formatCount(stats.parseErrors),
        [text.kernelDrops]: stats.kernelDrops === null ? text.unknown : formatCount(stats.kernelDrops),
        [text.latency]: stats.packetsPerSecond > 0 ? `${stats.averageLatencyMs.toFixed(1)} ms` : NO_VALUE,
      }}
    />
  );
}

function Senders(): JSX.Element | null {
  const { link } = useSession();
  const reading = usePoll(link, "sources", POLL_MS, () => link.stage.getSources());
  const sources = valueIn(reading)?.sources;
  const hasManyIngests = new Set(sources?.map(({ ingest }) => ingest)).size > 1;
  const text = strings();
  // Sorted by totals rather than rates, so that the order is stable.
  const faultsOf = (source: Source): number => source.parseErrors + (source.lostPacketCount ?? 0);
  const isActive = (source: Source): number => Number(source.packetsPerSecond > 0);
  const listed = sources
    ?.toSorted((a, b) => isActive(b) - isActive(a) || faultsOf(b) - faultsOf(a) || b.packets - a.packets)
    .slice(0, MOST_SENDERS);
  if (!reading || sources?.length === 0) return null;
  return (
    <section class="part">
      <h3>{text.senders}</h3>
      <PollFailure reading={reading} />
      {listed?.map((source) => (
        <Sender
          key={`${source.ingest} ${source.address} ${source.port}`}
          source={source}
          namesIngest={hasManyIngests}
        />
      ))}
      {sources && sources.length > MOST_SENDERS && (
        <p class="hint">{text.moreSenders(formatCount(sources.length - MOST_SENDERS))}</p>
      )}
    </section>
  );
}

function Sender({ source, namesIngest }: { source: Source; namesIngest: boolean }): JSX.Element {
  const { address, port, protocol, version, packetLossPercent, lostPacketCount } = source;
  const text = strings();
  const loss =
    packetLossPercent === null ? (
      <span title={text.lossUnknown}>{text.unknown}</span>
    ) : (
      <span class={isLossy(packetLossPercent) ? "warning" : ""}>{formatPercent(packetLossPercent, 1)}</span>
    );
  return (
    <article class="sender">
      <header>
        <b>
          {address.includes(":") ? `[${address}]` : address}:{port}
        </b>
        <span class="hint">
          {PROTOCOLS[protocol] ?? text.unreadable}
          {version !== null && ` v${version}`}
          {source.demo && ` · ${text.demo}`}
        </span>
      </header>
      {source.linkState && <LinkStateText state={source.linkState} />}
      <Facts
        facts={{
          [text.rate]: `${text.perSecond(formatCount(source.packetsPerSecond))} · ${(source.bytesPerSecond / 1000).toFixed(1)} kB/s`,
          [text.loss]: loss,
          ...(lostPacketCount ? { [text.lostPackets]: formatCount(lostPacketCount) } : {}),
          ...(source.ageMs > SILENT_AFTER_MS ? { [text.silent]: formatAge(source.ageMs) } : {}),
          ...(namesIngest ? { [text.heardBy]: source.ingest } : {}),
        }}
      />
      {Object.entries(source.errors).map(([reason, count]) => (
        <p key={reason} class="hint">
          <b class="warning">{formatCount(count)} ×</b> {describeErrorReason(reason, language.value)}
        </p>
      ))}
    </article>
  );
}

interface ChartProps {
  stats: Stats;
  figure: Figure;
  label: string;
  format(value: number): string;
  isTrouble?(value: number): boolean;
}

/** One figure of the status: its present value, and its recent past from zero up. */
function TrafficChart({ stats, figure, label, format, isTrouble }: ChartProps): JSX.Element {
  const samples = trafficHistoryOf(useSession()).samples.value;
  const present = stats[figure];
  const highest = Math.max(0, ...samples.map((sample) => sample[figure] ?? 0));
  const top = chartTop(highest);
  const nowMs = performance.now();
  const text = strings();
  return (
    <figure class="traffic-chart" data-trouble={isTrouble?.(highest)}>
      <figcaption>
        {label}{" "}
        {present === null ? text.unknown : <b class={isTrouble?.(present) ? "warning" : ""}>{format(present)}</b>}
      </figcaption>
      {samples.some((sample) => sample[figure] !== null) ? (
        <>
          <Chart
            label={text.chart(label, formatAge(HISTORY_MS))}
            size={[100, 100]}
            x={linearScale([nowMs - HISTORY_MS, nowMs], [0, 100])}
            y={linearScale([0, top], [100, 0])}
            lines={[{ look: "trace", points: pointsOf(samples, figure) }]}
          />
          <p class="hint chart-scales">
            <span>{formatAge(HISTORY_MS)}</span>0 – {format(top)}
          </p>
        </>
      ) : (
        <p class="hint">{text.lossNotMeasured}</p>
      )}
    </figure>
  );
}
