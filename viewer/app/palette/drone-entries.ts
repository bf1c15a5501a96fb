import { useEffect, useMemo, useState } from "preact/hooks";
import { Vector3 } from "three";
import { MAX_DRONES } from "#core/drones/columns.ts";
import type { Scene } from "#scene/scene.ts";
import { useAircraftNames } from "#session/picture/use-aircraft-names.ts";
import type { Session } from "#session/session.ts";
import type { Entry } from "./entries.ts";
import { searchForm } from "./search.ts";
import { strings } from "./strings.ts";

const MOST_BY_NAME = 20;
const ONE_ID = /^(?:drone|无人机|#)?\s*(\d+)\s*号?$/;
const SEVERAL_IDS = /^\d+(?:\s*[-–—~,、; ]\s*\d*)+$/;

export interface DroneName {
  id: number;
  name: string;
}

/** What drones are called at their source, and in the loaded show. Until they have come, or if they cannot be read, ids still find them. */
export function useDroneNames({ link, picture }: Session): DroneName[] {
  const atSource = useAircraftNames({ link, picture });
  const [inShow, setInShow] = useState<DroneName[]>([]);
  useEffect(() => {
    const show = picture.loadedShow.peek();
    if (show?.kind !== "curves" || !link.connected.peek()) return;
    link.stage.getDroneNames(show.id).then((answer) => setInShow(answer.names), console.warn);
  }, [link]);
  return useMemo(() => [...Array.from(atSource, ([id, name]) => ({ id, name })), ...inShow], [atSource, inShow]);
}

/** The drone or drones whose ids the query gives, and those whose names hold it. */
export function droneEntries(scene: Scene, query: string, names: DroneName[]): { byId: Entry[]; byName: Entry[] } {
  const wanted = searchForm(query);
  const id = Number(ONE_ID.exec(wanted)?.[1]);
  const byId: Entry[] = id < MAX_DRONES ? [entryOf(scene, id, names.find((drone) => drone.id === id)?.name)] : [];
  if (SEVERAL_IDS.test(wanted)) {
    byId.push({ label: strings().inFleet(wanted), run: () => scene.session.selection.search(wanted) });
  }
  const named = wanted ? names.filter((drone) => drone.id !== id && searchForm(drone.name).includes(wanted)) : [];
  named.sort((a, b) => a.name.length - b.name.length);
  return { byId, byName: named.slice(0, MOST_BY_NAME).map((drone) => entryOf(scene, drone.id, drone.name)) };
}

function entryOf({ session, swarm, rig }: Scene, id: number, name: string | undefined): Entry {
  const text = strings();
  const { lostIds, connectingIds } = session.picture.roster.peek();
  const state = lostIds.includes(id)
    ? text.lost
    : connectingIds.includes(id)
      ? text.unplaced
      : swarm.slotOf(id) < 0 && text.absent;
  return {
    label: text.drone(id),
    detail: [name, state].filter(Boolean).join(" · "),
    run() {
      session.selection.inspect(id);
      const placeM = new Vector3();
      if (swarm.locate(id, performance.now(), placeM)) rig.focusOn(placeM);
    },
  };
}
