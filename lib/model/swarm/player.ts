import type { AircraftRoster } from "./aircraft-states.ts";

/** The drones of a show at one moment, in the order of its player's `ids`. The player reuses the arrays. */
export interface Poses {
  /** x, y, z each. NaN for a drone that is not there at this time, as before it arrives in a recording. */
  positionsCm: Float32Array;
  /** Roll and pitch in −180..180, yaw in 0..360. Empty if the show has no attitudes at all. */
  attitudesDeg: Float32Array;
  /** Red, green, blue and brightness each. */
  colors: Uint8Array;
  /** Only a recording has this. */
  ages?: RecordedAges | undefined;
}

/** How old a recording's data is. Times are whole milliseconds of show time, and may be before 0. */
export interface RecordedAges {
  /** For each drone that is there or is lost: when its position was sampled, and when it was last heard. */
  placedAtMs: Int32Array;
  heardAtMs: Int32Array;
  /** Ascending, with the last position of each. */
  lostIds: Uint16Array;
  lostPositionsCm: Float32Array;
  /** Ascending: those that had reported no colour. */
  colorlessIds: Uint16Array;
  /** The same object until it changes. Unset if there were no real aircraft. */
  aircraft: AircraftRoster | undefined;
  feeds: Array<{ sampledAtMs: number; intervalMs: number }>;
}

/** Plays one revision of one show. Its user waits for each sample before asking for the next. */
export interface Player {
  /** Every drone that plays, ascending. */
  readonly ids: Uint16Array;
  readonly durationS: number;
  /** Some section takes keys, so the clock may run past the end. */
  readonly isOpenEnded?: boolean;
  /** Depends on `timeS` alone, never on earlier calls: a seek gives exactly what playing up to that time gives. */
  sample(timeS: number): Poses | Promise<Poses>;
  /**
   * Only for a show that consists of frames: the time of the first frame after `timeS`, or of the last before it.
   * Unset if there is none.
   */
  frameBeside?(timeS: number, direction: 1 | -1): Promise<number | undefined>;
  close(): Promise<void> | void;
}

/** The same show, with each sample passed through `change`. Closing it closes `player`. */
export function changedPlayer(player: Player, change: (own: Poses) => Poses, ids = player.ids): Player {
  return {
    ...{ ids, durationS: player.durationS, isOpenEnded: player.isOpenEnded ?? false },
    ...(player.frameBeside && { frameBeside: player.frameBeside.bind(player) }),
    sample(timeS) {
      const own = player.sample(timeS);
      return own instanceof Promise ? own.then(change) : change(own);
    },
    close: () => player.close(),
  };
}
