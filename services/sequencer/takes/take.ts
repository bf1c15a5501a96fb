import { CURVES } from "#contract/limits/show-limits.ts";
import type { TimeRange } from "#core/time/playhead.ts";
import type { PackBuilder } from "#model/curves/pack-builder.ts";
import type { CurveShow, Section, SectionPack } from "#model/curves/section-pack.ts";
import { SectionPacker } from "#model/curves/section-packer.ts";
import { SMOOTH } from "#model/curves/segment.ts";

/** Keys taken from live drones: a section of the pack for each of `ids`. */
export interface Take {
  ids: Uint16Array;
  /** For each drone, the times in which it was there, ascending. Every curve has a key at both ends of each. */
  spans: TimeRange[][];
  pack: SectionPack;
}

/** The tracks in which each drone's section is armed, by index and name. */
export type Arming = Map<number, Array<{ index: number; name: string }>>;

export function armingOf({ tracks }: CurveShow): Arming {
  const arming: Arming = new Map();
  for (const [index, { name, sections }] of tracks.entries()) {
    for (const { droneId, isRecording } of sections) {
      if (isRecording) arming.set(droneId, [...(arming.get(droneId) ?? []), { index, name }]);
    }
  }
  return arming;
}

/**
 * Splices the take into the armed sections. A section that was disarmed after `arming` still gets it; one that was
 * armed since does not.
 */
export function withTake(show: CurveShow, take: Take, arming: Arming): CurveShow {
  const rowOf = new Map(Array.from(take.ids, (id, row) => [id, row]));
  const tracks = show.tracks.map((track, index) => {
    const packer = new SectionPacker();
    const positions: number[] = [];
    for (const [position, section] of track.sections.entries()) {
      const row = rowOf.get(section.droneId);
      if (row === undefined || take.spans[row].length === 0) continue;
      // A track may have been moved or renamed meanwhile.
      const wasArmed = arming.get(section.droneId)?.some((armed) => {
        const [isAtIndex, hasName] = [armed.index === index, armed.name === track.name];
        return section.isRecording ? isAtIndex || hasName : isAtIndex && hasName;
      });
      if (!wasArmed) continue;
      const builder = packer.beginSection(section.droneId, section.isRecording);
      for (let curve = 0; curve < CURVES.length; curve++) splice(builder, curve, section, take, row);
      positions.push(position);
    }
    if (positions.length === 0) return track;
    const sections = [...track.sections];
    for (const [i, section] of packer.finish().entries()) sections[positions[i]] = section;
    return { ...track, sections };
  });
  return { ...show, tracks };
}

function splice(builder: PackBuilder, curve: number, { pack: old, index }: Section, take: Take, row: number): void {
  const { pack: taken } = take;
  const oldEnd = old.keyStarts[index * CURVES.length + curve + 1];
  const takenEnd = taken.keyStarts[row * CURVES.length + curve + 1];
  let oldKey = old.keyStarts[index * CURVES.length + curve];
  let takenKey = taken.keyStarts[row * CURVES.length + curve];
  for (const { startS, endS } of take.spans[row]) {
    let heldValue = Number.NaN;
    for (; oldKey < oldEnd && old.timesS[oldKey] < startS; oldKey++) {
      builder.copyKey(curve, old, oldKey);
      heldValue = old.interpolations[oldKey] === SMOOTH ? Number.NaN : old.values[oldKey];
    }
    while (oldKey < oldEnd && old.timesS[oldKey] <= endS) oldKey++;
    // Skip the redundant key where a constant curve joins the previous take.
    if (startS < endS && taken.values[takenKey] === heldValue && taken.values[takenKey + 1] === heldValue) takenKey++;
    while (takenKey < takenEnd && taken.timesS[takenKey] <= endS) builder.copyKey(curve, taken, takenKey++);
  }
  while (oldKey < oldEnd) builder.copyKey(curve, old, oldKey++);
}
