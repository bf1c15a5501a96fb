/** The API's words for the values of a protobuf enum, in the enum's order from 1. */
class Words<const List extends readonly [string, ...string[]]> {
  readonly all: List;

  constructor(all: List) {
    this.all = all;
  }

  toWire(word: List[number]): number {
    return this.all.indexOf(word) + 1;
  }

  /** A value from a newer version reads as the first word. */
  fromWire(value: number): List[number] {
    return this.all[value - 1] ?? this.all[0];
  }
}

export const SEVERITIES = new Words(["info", "warning", "error"]);
export const MODES = new Words(["live", "demo", "playback", "simulated"]);
export const DRONE_STATUSES = new Words(["connecting", "connected", "lost"]);
