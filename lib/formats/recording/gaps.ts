import { recordingFileMessages } from "#contract/messages/recording-files.ts";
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

const REASONS: Record<Gap["cause"], CodedMessage> = {
  [GapCause.LOST_ON_BUS]: recordingFileMessages.gapLostOnBus(),
  [GapCause.STATE_RESTARTED]: recordingFileMessages.gapStateRestarted(),
  [GapCause.DISK_TOO_SLOW]: recordingFileMessages.gapDiskTooSlow(),
  [GapCause.SEQUENCER_RESTARTED]: recordingFileMessages.gapSequencerRestarted(),
  [GapCause.BUS_DOWN]: recordingFileMessages.gapBusDown(),
  [GapCause.STATE_SILENT]: recordingFileMessages.gapStateSilent(),
  [GapCause.INGEST_SILENT]: recordingFileMessages.gapIngestSilent(),
  [GapCause.KERNEL_DROPS]: recordingFileMessages.gapKernelDrops(),
  [GapCause.LOST_BEFORE_STATE]: recordingFileMessages.gapLostBeforeState(),
};

export function reasonOfGap(cause: Gap["cause"]): CodedMessage {
  return REASONS[cause] ?? recordingFileMessages.gapCauseUnknown();
}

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
      const timeS = firstAfterS.toFixed(2);
      const where =
        gaps === 1
          ? recordingFileMessages.oneGapAt({ timeS })
          : recordingFileMessages.severalGapsFrom({ count: gaps, timeS });
      const params = { gaps: where, cause: reasonOfGap(cause) };
      return frames > 0
        ? recordingFileMessages.framesMissingCounted({ ...params, frames })
        : recordingFileMessages.framesMissing(params);
    });
    return [...this.#earlier, ...own];
  }
}
