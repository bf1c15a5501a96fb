import type { GeoPoint } from "#core/geo/stage-projection.ts";
import { KML_END, kmlLine, kmlPoint, kmlStart, kmlText, kmlTrack } from "#formats/files/kml-writer.ts";
import type { Excerpt } from "./excerpt.ts";
import { DROPOUT_S, ExportedFrames } from "./exported-frames.ts";

/** A recording is by time and KML by drone, so the file is read once for each so many drone-seconds. */
const DRONE_SECONDS_PER_PASS = 60_000;
/** A blank line after each so much of a pass keeps the download from looking idle. */
const BLANK_LINE_EVERY_S = 10;

interface Track {
  name: string | undefined;
  /** Each unbroken stretch, as time, latitude, longitude and altitude: a third of the memory of objects. */
  stretches: number[][];
  /** Unset after a break. */
  lastS: number | undefined;
}

/** A folder for each drone, with its track and its last known position. */
export async function* writeFlightKml(excerpt: Excerpt): AsyncGenerator<string> {
  const { name, ids, durationS, startedAtMs } = excerpt;
  const perPass = Math.ceil(DRONE_SECONDS_PER_PASS / Math.max(1, durationS));
  yield kmlStart(name);
  for (let first = 0; first < ids.length; first += perPass) {
    const tracks = yield* tracksOf({ ...excerpt, ids: ids.subarray(first, first + perPass) });
    for (const [id, track] of tracks) if (track.stretches.length > 0) yield folderOf(id, track, startedAtMs);
  }
  yield KML_END;
}

async function* tracksOf(excerpt: Excerpt): AsyncGenerator<string, Map<number, Track>> {
  const tracks = new Map<number, Track>();
  for (const id of excerpt.ids) tracks.set(id, { name: undefined, stretches: [], lastS: undefined });
  const frames = new ExportedFrames(excerpt);
  let blankAtS = 0;
  for await (const { moment, drones } of frames.read()) {
    if (moment.frameS >= blankAtS) {
      blankAtS = moment.frameS + BLANK_LINE_EVERY_S;
      yield "\n";
    }
    if (moment.isCut || moment.followsGap) for (const track of tracks.values()) track.lastS = undefined;
    for (const drone of drones) {
      const [track, place] = [tracks.get(drone.id), drone.isNew && frames.placeOf(drone)];
      if (!track) continue;
      const { stretches, lastS = Number.NaN } = track;
      const isUnbroken = drone.timeS - lastS <= DROPOUT_S;
      // In format 1 a hover has no samples, but a drone that was lost leaves the frames.
      if (!moment.sampledAtS && isUnbroken) track.lastS = drone.timeS;
      if (!place) continue;
      if (!isUnbroken) stretches.push([]);
      const stretch = stretches[stretches.length - 1];
      const endsHover = isUnbroken && lastS > stretch[stretch.length - 4];
      if (endsHover) stretch.push(lastS, ...stretch.slice(-3));
      stretch.push(drone.timeS, place.latitude, place.longitude, place.altitudeM);
      track.lastS = drone.timeS;
      track.name ??= frames.reports.names.get(drone.id);
    }
  }
  return tracks;
}

function folderOf(id: number, { name, stretches }: Track, startedAtMs: number | undefined): string {
  const title = name ? `Drone ${id} (${name})` : `Drone ${id}`;
  const all = stretches.map((stretch) => pointsOf(stretch, startedAtMs ?? 0));
  const last = all.flat().slice(-1)[0];
  const geometry =
    startedAtMs === undefined
      ? `<MultiGeometry>${all.map(kmlLine).join("")}</MultiGeometry>`
      : `<gx:MultiTrack><altitudeMode>absolute</altitudeMode><gx:interpolate>0</gx:interpolate>${all.map(kmlTrack).join("")}</gx:MultiTrack>`;
  const utc = startedAtMs === undefined ? "" : `, ${new Date(last.utcMs).toISOString()}`;
  const lastKnown = kmlText("name", `${title}: last known`) + kmlText("description", `At ${last.timeS} s${utc}`);
  return `<Folder>${kmlText("name", title)}
<Placemark>${kmlText("name", title)}${geometry}</Placemark>
<Placemark>${lastKnown}${kmlPoint(last)}</Placemark></Folder>\n`;
}

function pointsOf(stretch: number[], startedAtMs: number): Array<GeoPoint & { timeS: number; utcMs: number }> {
  return Array.from({ length: stretch.length / 4 }, (_, point) => {
    const [timeS, latitude, longitude, altitudeM] = stretch.slice(point * 4, point * 4 + 4);
    return { timeS, utcMs: Math.round(startedAtMs + timeS * 1000), latitude, longitude, altitudeM };
  });
}
