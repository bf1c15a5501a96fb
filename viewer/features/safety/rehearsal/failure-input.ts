import { parseIds } from "#ui/language/id-ranges.ts";
import { showTimeFromText } from "#ui/language/show-time.ts";

/** The valid targets of a failure: the drones being rehearsed, within the show's length. */
interface Reach {
  droneIds: readonly number[];
  durationS: number;
}

interface FailureInput {
  /** The typed ids that are in the rehearsal, so a range may have gaps. */
  droneIds: number[];
  /** Undefined means immediately. */
  timeS: number | undefined;
  idsFault: "badIds" | "notRehearsed" | undefined;
  timeFault: "badTime" | "afterEnd" | undefined;
}

/** Validated here, since the simulator accepts any id and time, and would list a failure that can never happen. */
export function readFailure(idsText: string, timeText: string, reach: Reach): FailureInput {
  const named = parseIds(idsText);
  const wanted = new Set(named);
  const droneIds = reach.droneIds.filter((id) => wanted.has(id));
  const timeS = timeText.trim() ? showTimeFromText(timeText) : undefined;
  const order: FailureInput = { droneIds, timeS, idsFault: undefined, timeFault: undefined };
  if (idsText.trim() && droneIds.length === 0) order.idsFault = named ? "notRehearsed" : "badIds";
  if (Number.isNaN(timeS)) order.timeFault = "badTime";
  else if (timeS !== undefined && timeS > reach.durationS) order.timeFault = "afterEnd";
  return order;
}
