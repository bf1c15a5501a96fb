/** The parts of a show that an export may leave out, in English. The console has the Chinese. */
export const SHOW_PARTS = {
  keys: "tracks and keys (it has samples)",
  names: "drones' names",
  cues: "cues",
  yaw: "yaw",
  tilt: "roll and pitch",
  audio: "music",
  pyro: "pyro",
  groundPyro: "pyro on the ground",
  dmxTake: "DMX take",
  location: "place on Earth",
  limits: "limits",
  fences: "fences",
  slots: "slots",
  dropZone: "drop zone",
  warnings: "warnings",
};
type ShowPart = keyof typeof SHOW_PARTS;

/** The response header that lists, separated by commas, the parts that an export leaves out. */
export const LEFT_OUT_HEADER = "swarmstage-left-out";

const ONLY_IN_OURS = ["audio", "dmxTake", "location", "limits", "fences", "slots", "dropZone", "warnings"] as const;
const LEFT_OUT = new Map<string, ShowPart[]>([
  ["skybrush-csv", ["keys", "cues", "yaw", "tilt", "pyro", ...ONLY_IN_OURS]],
  ["vviz", ["keys", "names", "tilt", "groundPyro", ...ONLY_IN_OURS]],
]);

/** What an export in this format has no place for. Empty for our own formats. */
export function leftOutOf(format: string): ShowPart[] {
  return LEFT_OUT.get(format) ?? [];
}
