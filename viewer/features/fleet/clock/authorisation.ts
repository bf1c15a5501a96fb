import type { FleetStart } from "#contract/api/show-schemas.ts";
import { formatCount } from "#ui/language/quantities.ts";
import { strings } from "./strings.ts";

/** Whether the start is authorised, in a line. `isLive` only if every aircraft has said that it will fly the show. */
export function describeAuthorisation(start: FleetStart | undefined): { line: string; isLive: boolean } {
  const text = strings().authorisation;
  if (!start || start.authorisation.unknown === start.aircraft) return { line: text.all.unknown, isLive: false };
  const { aircraft, authorisation } = start;
  if (authorisation.live === aircraft) return { line: text.allLive(formatCount(aircraft)), isLive: true };
  const others = (["none", "rehearsal", "lights", "unknown"] as const).filter((scope) => authorisation[scope] > 0);
  if (authorisation[others[0]] === aircraft) return { line: text.all[others[0]], isLive: false };
  const parts = others.map((scope) => text.some[scope](formatCount(authorisation[scope])));
  const line = [text.someLive(formatCount(authorisation.live), formatCount(aircraft)), ...parts].join(" · ");
  return { line, isLive: false };
}
