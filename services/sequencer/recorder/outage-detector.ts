import type { Gap } from "#formats/recording/gaps.ts";
import { GapCause, type IngestReport, type StageStatus } from "#proto";

export const OUTAGE_TICK_MS = 250;
/** State and ingest both publish within 1.5 s. Counting ticks, not time, avoids false gaps when this thread stalls. */
const SILENT_TICKS = 9;
/** A placeholder for the ingest until its first report. */
const ANY_INGEST = "";

type Report = Pick<IngestReport, "instance" | "epoch" | "kernelDrops" | "stalledMs">;

interface HeardFrame {
  atMs: number;
  isLive: boolean;
  /** The number of connections to the bus so far. */
  connections: number;
}

interface Ingest {
  epoch: string | undefined;
  silentTicks: number;
  /** The current silence has been recorded as a gap. */
  isMarked?: true;
  /** The log time of the latest frame when it was last heard. */
  heardAtMs: number | undefined;
}

/** Detects data loss that does not show as a skipped sequence number in state's frames. */
export class OutageDetector {
  readonly #mark: (gap: Gap) => void;
  readonly #kernelDrops: Map<string, number>;
  readonly #ingests = new Map<string, Ingest>([
    [ANY_INGEST, { epoch: undefined, silentTicks: 0, heardAtMs: undefined }],
  ]);
  #frame: HeardFrame | undefined;
  #silentTicks = 0;
  #droppedFrames: number | undefined;

  /** `kernelDrops` are each ingest's count so far, by its epoch. */
  constructor(kernelDrops: ReadonlyMap<string, number>, mark: (gap: Gap) => void) {
    this.#kernelDrops = new Map(kernelDrops);
    this.#mark = mark;
  }

  /** Call before recording the frame. `followsGap` means that its sequence number or epoch already caused a gap. */
  onFrame(frame: HeardFrame, followsGap: boolean): void {
    const hasReconnected = this.#frame !== undefined && frame.connections !== this.#frame.connections;
    if (hasReconnected) this.#mark({ cause: GapCause.BUS_DOWN, frames: 0 });
    else if (this.#silentTicks >= SILENT_TICKS && !followsGap) this.#mark({ cause: GapCause.STATE_SILENT, frames: 0 });
    if (hasReconnected || this.#silentTicks >= SILENT_TICKS) {
      for (const ingest of this.#ingests.values()) ingest.silentTicks = 0;
    }
    this.#frame = frame;
    this.#silentTicks = 0;
    for (const ingest of this.#ingests.values()) if (ingest.silentTicks >= SILENT_TICKS) this.#markIngest(ingest);
  }

  onIngestReport({ instance, epoch, kernelDrops = 0, stalledMs }: Report): void {
    const known = this.#ingests.get(instance) ?? this.#ingests.get(ANY_INGEST);
    const hasRestarted = known?.epoch !== undefined && known.epoch !== epoch;
    if (stalledMs > 0 || hasRestarted) this.#markIngest(known);
    if (kernelDrops > (this.#kernelDrops.get(epoch) ?? 0)) this.#markInput(GapCause.KERNEL_DROPS, known?.heardAtMs);
    this.#kernelDrops.set(epoch, kernelDrops);
    this.#ingests.delete(ANY_INGEST);
    this.#ingests.set(instance, { epoch, silentTicks: 0, heardAtMs: this.#frame?.atMs });
  }

  /** `framesDropped` is cumulative and lingers, so only an increase is a new gap. */
  onStatus({ problems }: Pick<StageStatus, "problems">): void {
    const count = problems.find(({ code }) => code === "framesDropped")?.count ?? 0;
    if (count > (this.#droppedFrames ?? count)) this.#markInput(GapCause.LOST_BEFORE_STATE, undefined);
    this.#droppedFrames = count;
  }

  tick(): void {
    this.#silentTicks++;
    for (const ingest of this.#ingests.values()) ingest.silentTicks++;
  }

  #markIngest(ingest: Ingest | undefined): void {
    if (ingest?.isMarked) return;
    if (ingest) ingest.isMarked = true;
    this.#markInput(GapCause.INGEST_SILENT, ingest?.heardAtMs);
  }

  /** Lost input matters only if the frames include the live feed. */
  #markInput(cause: Gap["cause"], atMs: number | undefined): void {
    if (this.#frame?.isLive) this.#mark({ cause, frames: 0, atMs });
  }
}
