import type { LoggedCommand } from "#proto";
import type { Entry } from "./segment.ts";

/** They are about tokens, signing in and stations' addresses, and have no bearing on a flight. */
const PRIVATE_ACTION = /^\w+ \/(tokens|session|stations)\b/;
const ACKNOWLEDGEMENT = /^POST \/problems\/(\w+)\/acknowledge$/;
/** Not signed in, or without the role. */
const TURNED_AWAY = [401, 403];

/**
 * What a recording keeps of an audit entry. A viewer may read and export recordings but not the log, so it has no
 * address, and nothing of the request but the names in its sentence.
 */
export function loggedCommandOf(entry: Omit<Entry, "number">): Array<Omit<LoggedCommand, "$typeName">> {
  const { id = "", action, code = "other", status, via } = entry;
  if (PRIVATE_ACTION.test(action) || TURNED_AWAY.includes(status)) return [];
  const acknowledged = (status < 400 && ACKNOWLEDGEMENT.exec(action)?.[1]) || "";
  const params = { ...entry.params };
  // An OSC sender is named after its address.
  if (params.person?.startsWith("OSC ")) params.person = "OSC";
  return [{ id, actor: via === "osc" ? "OSC" : entry.actor, code, params, status, acknowledged }];
}
