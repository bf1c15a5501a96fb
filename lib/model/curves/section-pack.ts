/**
 * The keys of any number of sections, in a few flat columns: a show of 65,536 drones is then a handful of objects, and
 * crosses to another thread without being copied. A pack never changes once it is built.
 */
export interface SectionPack {
  /** Curve `c` of section `s` has the keys from `keyStarts[s * 10 + c]` up to the next entry. */
  keyStarts: Uint32Array;
  /** Strictly ascending within a curve. */
  timesS: Float64Array;
  values: Float64Array;
  interpolations: Uint8Array;
  /** Each key's `inSlope` and `outSlope`, in its curve's unit per second; NaN where automatic. Empty if all are. */
  slopes: Float64Array;
}

/** One drone's part in a track. An edit replaces it by one with a small pack of its own. */
export interface Section {
  droneId: number;
  /** Armed: it does not play, and records keys from its live drone while the clock runs. */
  isRecording: boolean;
  pack: SectionPack;
  /** Which of the pack's sections it is. */
  index: number;
}

/** Holds a drone at most once. Across tracks, the later wins. */
export interface Track {
  name: string;
  sections: Section[];
}

export interface CurveShow {
  name: string;
  cues: Array<{ timeS: number; name: string }>;
  tracks: Track[];
  /** Its LED keys do not make it longer: a light program may run on after the last landing. */
  endsWithFlight?: boolean | undefined;
}

/** The pack's sections, for the drones `ids` in that order. */
export function sectionsOfPack(pack: SectionPack, ids: Uint16Array): Section[] {
  return Array.from(ids, (droneId, index) => ({ droneId, isRecording: false, pack, index }));
}
