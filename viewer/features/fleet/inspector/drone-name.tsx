import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useSession } from "#session/session.ts";
import { strings } from "./strings.ts";

/** What the loaded show calls a drone, if anything. */
export function DroneName({ id }: { id: number }): JSX.Element | null {
  const name = useDroneNames()?.get(id);
  return name ? <p class="drone-name">{strings().namedInShow(name)}</p> : null;
}

function useDroneNames(): Map<number, string> | undefined {
  const { link } = useSession();
  const show = link.loadedShow.value;
  // The key leaves out the revision, which every edit of a key changes.
  const subject = show?.kind === "curves" ? [show.id, show.firstId, show.droneCount].join() : undefined;
  const isConnected = link.connected.value;
  const [answer, setAnswer] = useState<{ subject: string; names: Map<number, string> }>();
  useEffect(() => {
    if (!show || !subject || !isConnected) return undefined;
    let isWanted = true;
    link.stage.getDroneNames(show.id).then(
      ({ names }) => isWanted && setAnswer({ subject, names: new Map(names.map(({ id, name }) => [id, name])) }),
      // Ignored: the drone still has its id, and the timeline reports an outage.
      () => undefined,
    );
    return () => {
      isWanted = false;
    };
  }, [link, subject, isConnected]);
  return answer?.subject === subject ? answer?.names : undefined;
}
