import type { FlownPlan } from "#formats/recording/setup/plan-marks.ts";
import { type ClockMark, markAt, planTimeAt } from "#model/shows/clock-marks.ts";
import type { Player } from "#model/swarm/player.ts";
import { LONGEST_SMOOTH_NUDGE_S } from "../clock/show-clock.ts";
import type { PlannedFrame } from "./plan-publisher.ts";

/** The plan of a recording, sampled whenever the recording is. */
export class ReplayedPlan {
  readonly showId: string;
  /** The plan at the recording's latest sample, if there is one there. `rate` is relative to recording time. */
  frame: PlannedFrame | undefined;
  readonly #marks: ClockMark[];
  readonly #player: Player;
  #mark: ClockMark | undefined;

  constructor({ showId, marks }: FlownPlan, player: Player) {
    this.showId = showId;
    this.#marks = marks;
    this.#player = player;
  }

  /** Wraps the recording's player, so that sampling it also updates `frame`. */
  beside(recording: Player): Player {
    return {
      ...{ ids: recording.ids, durationS: recording.durationS },
      ...(recording.frameBeside && { frameBeside: recording.frameBeside.bind(recording) }),
      sample: async (timeS) => {
        this.frame = await this.#frameAt(timeS);
        return recording.sample(timeS);
      },
      close: () => recording.close(),
    };
  }

  async close(): Promise<void> {
    await this.#player.close();
  }

  async #frameAt(recordingS: number): Promise<PlannedFrame | undefined> {
    const expectedS = this.#mark && planTimeAt([this.#mark], recordingS);
    const planS = planTimeAt(this.#marks, recordingS);
    this.#mark = markAt(this.#marks, recordingS);
    if (!this.#mark || planS === undefined) return undefined;
    const { ids, durationS } = this.#player;
    const timeS = Math.min(Math.max(planS, 0), durationS);
    return {
      ...{ showId: this.showId, ids, timeS, poses: await this.#player.sample(timeS), isCompared: true },
      rate: timeS === planS ? this.#mark.rate : 0,
      isCut: expectedS === undefined || Math.abs(planS - expectedS) > LONGEST_SMOOTH_NUDGE_S,
    };
  }
}
