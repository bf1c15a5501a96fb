// Many boots as one stream of reports, from time 0 to `endMs`.
import type { Reports } from "../logs/log-reports.ts";
import type { AircraftBoot } from "./aircraft-ids.ts";
import { BootCursor, ReportsBuilder } from "./boot-cursor.ts";

/** Attitudes, colours and telemetry are taken at least this often: a small fleet's, and a large one's. */
const STEP_MS = { least: 40, most: 100 };
const SURVEY_STEP_MS = 1000;

/** Every position, each with its own time. */
export function everyReport(boots: AircraftBoot[], endMs: number): Generator<Reports> {
  // A frame for each position would cost the square of the fleet's size, so those of one short span share a frame.
  const spanMs = Math.min(boots.length - 1, STEP_MS.most);
  const stepMs = Math.max(spanMs, STEP_MS.least);
  return merge(boots, endMs, (cursors, lastMs) => {
    const tracks = cursors.flatMap((cursor) => cursor.tracks);
    let [firstMs, secondMs] = [Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY];
    for (const track of tracks) {
      const followingMs = track.timeMs(track.row + 2);
      firstMs = Math.min(firstMs, track.nextMs);
      if (followingMs > track.nextMs) secondMs = Math.min(secondMs, followingMs);
    }
    if (firstMs > lastMs + 1.5 * stepMs) return lastMs + stepMs;
    let atMs = firstMs;
    for (const { nextMs } of tracks)
      if (nextMs > atMs && nextMs <= firstMs + spanMs && nextMs < secondMs) atMs = nextMs;
    return atMs;
  });
}

/** One position a second, which is enough for a `LogSurvey`. */
export function surveyReports(boots: AircraftBoot[], endMs: number): Generator<Reports> {
  return merge(boots, endMs, (_, lastMs) => lastMs + SURVEY_STEP_MS);
}

function* merge(
  boots: AircraftBoot[],
  endMs: number,
  stepAfter: (cursors: BootCursor[], lastMs: number) => number,
): Generator<Reports> {
  const cursors = boots.map((boot) => new BootCursor(boot));
  for (let atMs = 0; ; ) {
    const builder = new ReportsBuilder();
    // The last step also takes the disarming that may follow the last position.
    for (const cursor of cursors) cursor.report(atMs < endMs ? atMs : Number.MAX_VALUE, builder);
    yield builder.finish(atMs);
    if (atMs >= endMs) return;
    const isIdle = builder.heardIds.length === 0;
    const resumesAtMs = isIdle ? cursors.reduce((firstMs, { nextMs }) => Math.min(firstMs, nextMs), endMs) : atMs;
    atMs = Math.min(endMs, Math.max(resumesAtMs, stepAfter(cursors, atMs)));
  }
}
