import { asCoded } from "#contract/messages/uncoded.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { GapCause } from "#proto";

export interface Gap {
  cause: Exclude<GapCause, GapCause.UNSPECIFIED>;
  /** 0 if it is not known how many. */
  frames: number;
  /** The log time at which it began, if that was before the latest frame. */
  atMs?: number | undefined;
}

/** Whether state's frames are missing, and not only some of the input that it made them from. */
export function lacksFrames({ cause }: Gap): boolean {
  return cause !== GapCause.INGEST_SILENT && cause !== GapCause.KERNEL_DROPS && cause !== GapCause.LOST_BEFORE_STATE;
}

const REASONS: Record<Gap["cause"], string> = {
  [GapCause.LOST_ON_BUS]: "they did not arrive over the bus",
  [GapCause.STATE_RESTARTED]: "the state service restarted",
  [GapCause.DISK_TOO_SLOW]: "the disk or the processor was too slow",
  [GapCause.SEQUENCER_RESTARTED]: "the sequencer restarted",
  [GapCause.BUS_DOWN]: "NATS was down",
  [GapCause.STATE_SILENT]: "NATS or the state service did not answer",
  [GapCause.INGEST_SILENT]: "the ingest service hung, stopped or was cut off",
  [GapCause.KERNEL_DROPS]: "the kernel dropped packets from a full receive buffer",
  [GapCause.LOST_BEFORE_STATE]: "they were lost on the bus between ingest and state",
};

/** Sums up a recording's gaps, in one warning for each cause. */
export class GapTally {
  readonly #byCause = new Map<Gap["cause"], { gaps: number; frames: number; firstAfterS: number }>();
  readonly #earlier: CodedMessage[];

  /** `earlier` are the warnings of a recording that is resumed. */
  constructor(earlier: CodedMessage[] = []) {
    this.#earlier = earlier;
  }

  add({ cause, frames }: Gap, afterS: number): void {
    const tally = this.#byCause.get(cause) ?? { gaps: 0, frames: 0, firstAfterS: afterS };
    this.#byCause.set(cause, { ...tally, gaps: tally.gaps + 1, frames: tally.frames + frames });
  }

  warnings(): CodedMessage[] {
    const own = [...this.#byCause].map(([cause, { gaps, frames, firstAfterS }]) => {
      const where = `${gaps === 1 ? "a gap" : `${gaps} gaps, the first`} at ${firstAfterS.toFixed(2)} s`;
      return `Frames are missing${frames > 0 ? ` (${frames})` : ""} in ${where}: ${REASONS[cause] ?? "the cause is unknown"}.`;
    });
    return [...this.#earlier, ...own.map(asCoded)];
  }
}
