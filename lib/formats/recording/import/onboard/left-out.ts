// What a recording of one flight lacks of the files that were given.
import { listParams, located } from "#contract/messages/define-messages.ts";
import { fleetLogMessages as words } from "#contract/messages/fleet-logs.ts";
import type { Omission } from "#contract/unchecked/omissions.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { naturally } from "#formats/files/entry-names.ts";
import { POSITION_GAP_MS } from "#formats/onboard-logs/log/onboard-log.ts";
import type { Flight } from "./flights.ts";
import { beginsInAir, endsOnGround, hasFlown, type LoggedBoot, staysDisarmed } from "./logged-boot.ts";
import type { ReadLogs } from "./read-logs.ts";

const DAMAGE = new Set(["onboardDamagedBytes", "onboardDamagedLines", "onboardStrayPositions", "onboardStrayTimes"]);
/** Of the files that have the same to say, and of the other flights. */
const MOST_TOLD = 5;

const filesOf = (boots: Array<{ file: string }>): string[] =>
  [...new Set(boots.map(({ file }) => file))].sort(naturally);
const utcOf = (unixMs: number): string => new Date(unixMs).toISOString().slice(0, 16).replace("T", " ");

export function warningsOf(logs: ReadLogs, [flight, ...others]: Flight[]): CodedMessage[] {
  const dated = others.filter(({ clock }) => clock === "gps");
  const naming = (message: (params: { names: string }) => CodedMessage, files: string[]) =>
    files.length > 0 ? [message(listParams("names", files))] : [];
  return [
    ...(flight.clock === "show" && flight.boots.length > 1 ? [words.logsMergedByShowClock()] : []),
    ...(flight.clock === "gps" && dated.length > 0
      ? [words.logsOfSeveralFlights({ count: dated.length + 1, utc: utcOf(flight.fromMs) })]
      : []),
    ...dated.slice(0, MOST_TOLD).map(({ boots, fromMs }) => {
      return words.logsOfOtherFlight({ utc: utcOf(fromMs), ...listParams("names", filesOf(boots)) });
    }),
    ...naming(words.logsOfMoreFlights, filesOf(dated.slice(MOST_TOLD).flatMap(({ boots }) => boots))),
    ...naming(words.logsUndated, filesOf(others.flatMap(({ clock, boots }) => (clock === "gps" ? [] : boots)))),
    ...naming(words.logsUnplaced, filesOf(logs.boots.filter(({ tracks }) => tracks.length === 0))),
    ...summarised(logs.unread),
    ...summarised(
      filesOf(flight.boots).flatMap((file) =>
        (logs.notes.get(file) ?? []).map((note) => ({ file, reason: located(file, note) })),
      ),
    ),
    ...naming(words.logCopiesSkipped, logs.copies),
    ...naming(words.logStraysSkipped, logs.strays),
  ];
}

/** A few of each kind, and the names of the rest. */
function summarised(said: ReadLogs["unread"]): CodedMessage[] {
  return [...new Set(said.map(({ reason }) => reason.code))].flatMap((code) => {
    const alike = said.filter(({ reason }) => reason.code === code);
    const rest = filesOf(alike.slice(MOST_TOLD));
    const told = alike.slice(0, MOST_TOLD).map(({ reason }) => reason);
    return rest.length > 0 ? [...told, words.logsLikewise(listParams("names", rest))] : told;
  });
}

export function omissionsOf({ boots, notes, unread }: ReadLogs, [flight, ...others]: Flight[]): Omission[] {
  const isAtOtherTime = ({ utcOffsetMs, fromMs, toMs }: LoggedBoot): boolean =>
    flight.clock === "gps" &&
    utcOffsetMs !== null &&
    (toMs + utcOffsetMs < flight.fromMs || fromMs + utcOffsetMs > flight.toMs);
  const unused = [...boots.filter(({ tracks }) => tracks.length === 0), ...others.flatMap((other) => other.boots)];
  const missed = unused.filter((boot) => hasFlown(boot) || !(staysDisarmed(boot) || isAtOtherTime(boot)));
  const partial = flight.boots.filter((boot) => {
    const codes = (notes.get(boot.file) ?? []).map(({ code }) => code);
    const beginsLate = beginsInAir(boot) && boot.fromMs + boot.shiftMs - flight.fromMs > POSITION_GAP_MS;
    return beginsLate || codes.some((code) => DAMAGE.has(code) || (code === "onboardCut" && !endsOnGround(boot)));
  });
  const lists = [
    ["logsLeftOut", filesOf([...unread, ...missed])],
    ["logsIncomplete", filesOf(partial)],
  ] as const;
  return lists.flatMap(([code, files]) => (files.length > 0 ? [{ code, params: listParams("names", files) }] : []));
}
