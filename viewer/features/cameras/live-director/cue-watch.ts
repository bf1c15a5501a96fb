import type { Cue } from "#client/index.ts";

/** The playhead is an estimate, which each report may move back by up to this much. */
const WOBBLE_S = 0.5;

/** Tells which cues the playhead has played through. Those that a seek passes over do not count. */
export class CueWatch {
  #reachedS: number | undefined;

  passed(cues: readonly Cue[], timeS: number, isPlayingOn: boolean): string[] {
    const fromS = this.#reachedS;
    const isSteady = isPlayingOn && fromS !== undefined && timeS > fromS - WOBBLE_S;
    this.#reachedS = isSteady ? Math.max(fromS, timeS) : timeS;
    return isSteady ? cues.filter((cue) => cue.timeS >= fromS && cue.timeS < timeS).map(({ name }) => name) : [];
  }
}
