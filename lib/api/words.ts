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

/** By MAVLink's fix type, from 1. */
export const GPS_FIXES = ["none", "2d", "3d", "dgps", "rtkFloat", "rtkFixed", "static", "ppp"] as const;
/** In a column of bytes, a battery level, fix type or satellite count that has not been reported. */
export const UNKNOWN_BYTE = 255;

export function gpsFixOf(fixType: number): (typeof GPS_FIXES)[number] {
  return GPS_FIXES[fixType - 1] ?? "none";
}

/** What a sender's x, y and z point to: north, east, west, up, down. */
export const LOCAL_AXES = ["neu", "nwu", "enu", "ned"] as const;

/** What a real aircraft's height on stage is measured from. */
export const HEIGHT_REFERENCES = ["auto", "home", "sea"] as const;
export type HeightReference = (typeof HEIGHT_REFERENCES)[number];

export const SHOW_KINDS = new Words(["curves", "recording"]);
export const TRANSPORT_MODES = new Words(["drive", "compare"]);
export const PLAY_STATES = new Words(["stopped", "playing", "paused"]);
export const CLOCK_SOURCES = ["fleet", "timecode"] as const;
export const FOLLOWING_STATUSES = ["waiting", "locked", "freewheeling"] as const;
export const ROLES = new Words(["viewer", "operator", "admin"]);
export const BINDING_STATUSES = new Words(["unbound", "bound", "backendMissing", "rejected"]);

export const SHOW_LIMITS = { durationS: 86_400, nameLength: 200, cues: 10_000 } as const;
