import { useEffect, useState } from "preact/hooks";
import type { Api, Drone } from "../../client/index.ts";
import { messageOf } from "../language/quantities.ts";
import type { Link } from "../link/link.ts";

export type Reading = { drone: Drone | undefined } | { failure: string };

/** Reads one drone at every tick, one request at a time. Undefined until the first answer. */
export function useDrone(link: Link, id: number): Reading | undefined {
  const [answer, setAnswer] = useState<{ id: number; reading: Reading }>();
  useEffect(() => {
    let isWanted = true;
    let isAsking = false;
    const stopTicks = link.tick.subscribe(async () => {
      if (isAsking || !link.connected.peek()) return;
      isAsking = true;
      const reading = await read(link.stage, id);
      isAsking = false;
      if (isWanted) setAnswer({ id, reading });
    });
    return () => {
      isWanted = false;
      stopTicks();
    };
  }, [link, id]);
  if (!link.connected.value) return { failure: link.stage.lastFailure };
  return answer?.id === id ? answer.reading : undefined;
}

/** Asks the list, not `/drones/:id`, whose 404 for a lost drone would fill the browser's console. */
async function read(api: Api, id: number): Promise<Reading> {
  try {
    const [present] = (await api.getDrones({ ids: [id] })).drones;
    return { drone: present ?? (await api.getDrones({ ids: [id], status: "lost" })).drones[0] };
  } catch (error) {
    return { failure: messageOf(error) };
  }
}
