import type { Bus } from "../../../lib/bus/bus.ts";
import { columnOf } from "../../../lib/columns/columns.ts";
import { subscribeToLiveFrames } from "../../../lib/drones/live-frames.ts";
import { stampOf } from "../../../lib/drones/swarm-columns.ts";
import type { Gap } from "../../../lib/recording/gaps.ts";
import type { TimedSwarm } from "../../../lib/recording/recording-writer.ts";
import type { RecordingSource } from "../../../lib/recording/request.ts";
import { GapCause, Mode, type SwarmFrame, SwarmFrameSchema } from "../../../proto/index.ts";

export type Tapped = { kind: "frame"; frame: TimedSwarm; isSimulated?: true } | { kind: "gap"; gap: Gap };

/** Hands over every frame, or the gap where it was. */
export function tapStage(bus: Bus, source: RecordingSource, take: (tapped: Tapped) => void): () => void {
  let last: Pick<SwarmFrame, "epoch" | "sequence" | "cuts"> | undefined;
  const onFrame = (frame: SwarmFrame): void => {
    const { epoch, sequence, cuts } = frame;
    const swarm = swarmOf(frame);
    const hasRestarted = last !== undefined && epoch !== last.epoch;
    const missed = last ? ((sequence - last.sequence) | 0) - 1 : 0;
    if (hasRestarted) take({ kind: "gap", gap: { cause: GapCause.STATE_RESTARTED, frames: 0 } });
    else if (missed > 0) take({ kind: "gap", gap: { cause: GapCause.LOST_ON_BUS, frames: missed } });
    const origin = frame.feeds.some(({ mode }) => mode === Mode.SIMULATED) ? { isSimulated: true as const } : {};
    take({ kind: "frame", ...origin, frame: { ...swarm, isCut: hasRestarted || cuts !== (last?.cuts ?? cuts) } });
    last = { epoch, sequence, cuts };
  };

  return source === "live" ? subscribeToLiveFrames(bus, onFrame) : bus.subscribe(SwarmFrameSchema, onFrame);
}

function swarmOf(frame: SwarmFrame): TimedSwarm {
  const ids = columnOf(Uint16Array, frame.ids);
  const turned = columnOf(Uint16Array, frame.attitudeIds);
  return {
    atMs: frame.sentAtMs,
    agesMs: agesOf(frame),
    ids,
    positionsCm: columnOf(Int32Array, frame.positionsCm, ids.length * 3),
    colors: columnOf(Uint8Array, frame.colors, ids.length * 4),
    attitudes: { ids: turned, anglesDeg: columnOf(Float32Array, frame.attitudesDeg, turned.length * 3) },
  };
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
