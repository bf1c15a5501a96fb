import { computed, effect } from "@preact/signals";
import type { Cue } from "#client/index.ts";
import type { Link } from "#session/link/link.ts";
import { inScene } from "#session/swarm/scene-frame.ts";
import type { Place } from "../director/motion/situation.ts";

/** Each costs a request. */
const MOST_WAYPOINTS = 200;

export interface Waypoint extends Cue, Place {}

/** The loaded flight path's waypoints: its position at each cue. It sends requests only while `isWanted`. */
export class Waypoints {
  /** Sorted by time. It fills as the responses arrive. */
  all: readonly Waypoint[] = [];

  constructor(link: Link, isWanted: () => boolean) {
    const showVersion = computed(() => {
      const show = link.loadedShow.value;
      const isFlightPath = show?.droneCount === 1 && show.kind !== "recording";
      return isWanted() && link.connected.value && isFlightPath ? `${show.id} ${show.revision}` : undefined;
    });
    effect(() => {
      const found: Waypoint[] = [];
      this.all = found;
      const show = showVersion.value && link.loadedShow.peek();
      if (!show) return undefined;
      const abort = new AbortController();
      // Ignored: the flight is still filmed without waypoints, and a lost connection has its own banner.
      sampleWaypoints(link, show.id, show.cues, found, abort.signal).catch(() => {});
      return () => abort.abort();
    });
  }
}

/** Adds a flight path's waypoints to `found`, as the responses arrive. */
export async function sampleWaypoints(
  link: Link,
  id: string,
  cues: Cue[],
  found: Waypoint[],
  signal: AbortSignal,
): Promise<void> {
  for (const cue of cues.slice(0, MOST_WAYPOINTS)) {
    const { ids, positionsCm } = await link.stage.getPoses(id, cue.timeS, { signal });
    if (ids.length === 0) continue;
    const [x, y, z] = positionsCm;
    found.push({ ...cue, positionM: inScene({ x, y, z }) });
  }
}
