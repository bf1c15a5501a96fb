/** The API's names for the values of a protobuf enum, in the enum's order from 1. */
class WireEnum<const List extends readonly [string, ...string[]]> {
  readonly all: List;
  /** What `fromWire` gives, for the schemas of answers. */
  readonly orUnknown: readonly [...List, "unknown"];

  constructor(all: List) {
    this.all = all;
    this.orUnknown = [...all, "unknown"];
  }

  toWire(name: List[number]): number {
    return this.all.indexOf(name) + 1;
  }

  /** A value that is unset, or from a newer version, is "unknown". */
  fromWire(value: number): List[number] | "unknown" {
    return this.all[value - 1] ?? "unknown";
  }
}

export const SEVERITIES = new WireEnum(["info", "warning", "error"]);

/** A problem of unknown severity is shown as an error. */
export function severityFromWire(value: number): (typeof SEVERITIES.all)[number] {
  const severity = SEVERITIES.fromWire(value);
  return severity === "unknown" ? "error" : severity;
}

export const MODES = new WireEnum(["live", "demo", "playback", "simulated"]);
export const DRONE_STATUSES = new WireEnum(["connecting", "connected", "lost"]);
export const HEALTH_STATES = new WireEnum(["ready", "warning", "fault", "unknown"]);

/** What a sender's x, y and z point to: north, east, west, up, down. */
export const LOCAL_AXES = ["neu", "nwu", "enu", "ned"] as const;

/** What a real aircraft's height on stage is measured from. */
export const HEIGHT_REFERENCES = ["auto", "home", "sea"] as const;
export type HeightReference = (typeof HEIGHT_REFERENCES)[number];

export const VERDICTS = ["passed", "failed", "incomplete"] as const;
export type Verdict = (typeof VERDICTS)[number];

export const SHOW_KINDS = new WireEnum(["curves", "recording"]);
export const TRANSPORT_MODES = new WireEnum(["drive", "compare"]);
export const PLAY_STATES = new WireEnum(["stopped", "playing", "paused"]);
export const CLOCK_SOURCES = ["fleet", "timecode"] as const;
export const FOLLOWING_STATUSES = ["waiting", "locked", "freewheeling"] as const;
export const ROLES = new WireEnum(["viewer", "operator", "admin"]);
export const PROGRAMME_SOURCES = new WireEnum(["fleet", "plan"]);
export const SCREEN_BACKGROUNDS = new WireEnum(["sky", "black", "transparent"]);
export const SCREEN_STATES = new WireEnum([
  "showing",
  "empty",
  "hidden",
  "stale",
  "noPlan",
  "noGraphics",
  "disconnected",
]);
export const BINDING_STATUSES = new WireEnum(["unbound", "bound", "backendMissing", "rejected"]);
