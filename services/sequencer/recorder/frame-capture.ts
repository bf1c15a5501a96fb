import type { RecordingSource } from "#contract/api/show-schemas.ts";
import { HEARD_SINCE_MS } from "#contract/stream/frame.ts";
import { columnOf } from "#core/drones/columns.ts";
import { stampOf } from "#core/drones/swarm-columns.ts";
import type { Gap } from "#formats/recording/gaps.ts";
import type { Freshness, TimedSwarm } from "#formats/recording/recording-writer.ts";
import { GapCause, Mode, type SwarmFrame, SwarmFrameSchema } from "#proto";
import { subscribeToLiveFrames } from "#runtime/backend/live-frames.ts";
import type { Bus } from "#runtime/bus/bus.ts";
import { RecordingClock } from "./recording-clock.ts";

/** `isLive` means that the frame includes the live feed from ingest. */
export type Captured =
  { kind: "frame"; frame: TimedSwarm; isLive: boolean; isSimulated?: true } | { kind: "gap"; gap: Gap };

/** Emits every frame of `source`, and a gap for missed ones. Returns the function that unsubscribes. */
export function captureFrames(
  bus: Bus,
  source: RecordingSource,
  take: (captured: Captured) => void,
  clock = new RecordingClock(),
): () => void {
  let last: Pick<SwarmFrame, "epoch" | "sequence" | "cuts"> | undefined;
  const onFrame = (frame: SwarmFrame): void => {
    const { epoch, sequence, cuts } = frame;
    const swarm = swarmOf(frame, clock.offsetOf(frame));
    const hasRestarted = last !== undefined && epoch !== last.epoch;
    const missed = last ? ((sequence - last.sequence) | 0) - 1 : 0;
    if (hasRestarted) take({ kind: "gap", gap: { cause: GapCause.STATE_RESTARTED, frames: 0 } });
    else if (missed > 0) take({ kind: "gap", gap: { cause: GapCause.LOST_ON_BUS, frames: missed } });
    const origin = frame.feeds.some(({ mode }) => mode === Mode.SIMULATED) ? { isSimulated: true as const } : {};
    const isLive = source === "live" || frame.feeds.some(({ mode }) => mode === Mode.LIVE);
    const isCut = hasRestarted || cuts !== (last?.cuts ?? cuts);
    take({ kind: "frame", isLive, ...origin, frame: { ...swarm, isCut, utcMs: Date.now() } });
    last = { epoch, sequence, cuts };
  };

  return source === "live" ? subscribeToLiveFrames(bus, onFrame) : bus.subscribe(SwarmFrameSchema, onFrame);
}

/** Its columns are copies: a view would keep the whole message in memory, and take it along to the writer. */
function swarmOf(frame: SwarmFrame, clockOffsetMs: number): TimedSwarm {
  const ids = columnOf(Uint16Array, frame.ids).slice();
  const turned = columnOf(Uint16Array, frame.attitudeIds).slice();
  return {
    atMs: frame.sentAtMs + clockOffsetMs,
    freshness: { ...freshnessOf(frame, ids), clockOffsetMs },
    agesMs: agesOf(frame),
    ids,
    positionsCm: columnOf(Int32Array, frame.positionsCm, ids.length * 3).slice(),
    colors: columnOf(Uint8Array, frame.colors, ids.length * 4).slice(),
    attitudes: { ids: turned, anglesDeg: columnOf(Float32Array, frame.attitudesDeg, turned.length * 3).slice() },
  };
}

function freshnessOf(frame: SwarmFrame, ids: Uint16Array): Omit<Freshness, "clockOffsetMs"> {
  const { sentAtMs } = frame;
  const [placed, heard] = [frame.placedAtMs, frame.heardAtMs].map((stamps) => columnOf(Uint32Array, stamps));
  const heardIds: number[] = [];
  const heardAgesMs: number[] = [];
  for (let row = 0; row < heard.length; row++) {
    if (((heard[row] - placed[row]) | 0) <= HEARD_SINCE_MS) continue;
    heardIds.push(ids[row]);
    heardAgesMs.push(Math.max(0, (stampOf(sentAtMs) - heard[row]) | 0));
  }
  const feeds = frame.feeds.map(({ sampledAtMs, intervalMs }) => ({
    ageMs: Math.min(Math.max(0, Math.round(sentAtMs - sampledAtMs)), 2 ** 31),
    intervalMs: Math.round(intervalMs),
  }));
  return { feeds, heardIds, heardAgesMs };
}

function agesOf({ placedAtMs, sentAtMs }: SwarmFrame): Float64Array | undefined {
  const stamps = columnOf(Uint32Array, placedAtMs);
  if (stamps.length === 0) return undefined;
  const sentStamp = stampOf(sentAtMs);
  const fractionMs = sentAtMs % 1;
  const agesMs = new Float64Array(stamps.length);
  for (let row = 0; row < stamps.length; row++) agesMs[row] = ((sentStamp - stamps[row]) | 0) + fractionMs;
  return agesMs;
}
