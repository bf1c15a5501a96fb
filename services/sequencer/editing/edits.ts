// Each edit makes a new show that shares with the old one whatever it leaves alone.

import { CURVES } from "#contract/limits/show-limits.ts";
import { libraryMessages } from "#contract/messages/library.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { trackLabelOf } from "#formats/show-document/section-document.ts";
import { CURVE_LIMITS } from "#model/curves/limits.ts";
import { PackBuilder } from "#model/curves/pack-builder.ts";
import type { CurveShow, Section, Track } from "#model/curves/section-pack.ts";

export function trackAt({ name, tracks }: CurveShow, track: number): Track {
  if (tracks[track]) return tracks[track];
  const last = tracks.length - 1;
  if (last < 0) throw new RequestFailure(404, libraryMessages.showHasNoTracks({ name, track }));
  throw new RequestFailure(404, libraryMessages.noSuchShowTrack({ name, track, last }));
}

export function sectionAt(show: CurveShow, track: number, droneId: number): Section {
  const { name, sections } = trackAt(show, track);
  const section = sections.find((candidate) => candidate.droneId === droneId);
  if (section) return section;
  throw new RequestFailure(404, libraryMessages.noSuchSection({ track: trackLabelOf(track, name), droneId }));
}

export function addTrack(show: CurveShow, track: Track, index = show.tracks.length): CurveShow {
  if (index > show.tracks.length) {
    const reason = libraryMessages.trackIndexOutOfRange({ index, most: show.tracks.length });
    throw new RequestFailure(400, reason, { field: "index" });
  }
  if (show.tracks.length >= CURVE_LIMITS.tracks) {
    throw new RequestFailure(409, libraryMessages.trackLimitReached({ most: CURVE_LIMITS.tracks }));
  }
  const droneIds = new Set<number>();
  for (const { droneId } of track.sections) {
    if (droneIds.has(droneId)) throw new RequestFailure(409, libraryMessages.newTrackRepeatsDrone({ droneId }));
    droneIds.add(droneId);
  }
  return { ...show, tracks: show.tracks.toSpliced(index, 0, track) };
}

export function changeTrack(show: CurveShow, track: number, change: Partial<Track>): CurveShow {
  return { ...show, tracks: show.tracks.with(track, { ...trackAt(show, track), ...change }) };
}

export function removeTrack(show: CurveShow, track: number): CurveShow {
  trackAt(show, track);
  return { ...show, tracks: show.tracks.toSpliced(track, 1) };
}

export function addSection(show: CurveShow, track: number, section: Section): CurveShow {
  const { name, sections } = trackAt(show, track);
  const { droneId } = section;
  if (sections.some((other) => other.droneId === droneId)) {
    throw new RequestFailure(409, libraryMessages.sectionExists({ track: trackLabelOf(track, name), droneId }));
  }
  return changeTrack(show, track, { sections: [...sections, section] });
}

/** Takes the named curves from `given`, and keeps the others. */
export function changeSection(
  show: CurveShow,
  track: number,
  given: Section,
  { curves = [], isRecording }: { curves?: string[]; isRecording?: boolean | undefined },
): CurveShow {
  const old = sectionAt(show, track, given.droneId);
  const builder = new PackBuilder();
  const index = builder.beginSection();
  for (const [curve, name] of CURVES.entries()) copyCurve(curves.includes(name) ? given : old, curve, builder);
  const changed = { droneId: old.droneId, isRecording: isRecording ?? old.isRecording, pack: builder.build(), index };
  const { sections } = show.tracks[track];
  return changeTrack(show, track, { sections: sections.with(sections.indexOf(old), changed) });
}

export function removeSection(show: CurveShow, track: number, droneId: number): CurveShow {
  const old = sectionAt(show, track, droneId);
  return changeTrack(show, track, { sections: show.tracks[track].sections.filter((section) => section !== old) });
}

export function copyCurve({ pack, index }: Section, curve: number, builder: PackBuilder): void {
  const slot = index * CURVES.length + curve;
  for (let key = pack.keyStarts[slot]; key < pack.keyStarts[slot + 1]; key++) builder.copyKey(curve, pack, key);
}
