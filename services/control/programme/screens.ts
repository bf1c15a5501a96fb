import { create } from "@bufbuild/protobuf";
import { SCREEN_STATES } from "#contract/limits/api-enums.ts";
import { isScreenInTrouble } from "#contract/limits/programme.ts";
import type { Finding } from "#contract/problems/board.ts";
import { type ProgrammeScreen, ProgrammeScreenSchema, ScreenState, type StationInfo } from "#proto";
import { SILENCE_MS } from "#runtime/service/peers.ts";

const MOST_NAMED = 3;

/** The stations that show the programme. One whose cable is pulled stays connected for minutes, but stops answering. */
export function screensAmong(stations: StationInfo[], dropped: StationInfo[]): ProgrammeScreen[] {
  return [...stations, ...dropped].flatMap((station) => {
    const { id, address, report, lagMs = 0 } = station;
    if (!report?.screen) return [];
    const isHeard = lagMs < SILENCE_MS && !dropped.includes(station);
    const screen = isHeard ? report.screen : { ...report.screen, state: ScreenState.DISCONNECTED };
    return create(ProgrammeScreenSchema, { id, name: report.name, address, report: screen });
  });
}

/** Finds the screens that are in trouble twice in a row, since one dips for a moment as it opens or changes source. */
export class DarkScreens {
  #formerIds = new Set<string>();

  /** The problem names the screens that share the first one's cause, and counts them all. */
  check(screens: ProgrammeScreen[]): Finding<"programmeDark"> | undefined {
    const inTrouble = screens.filter((screen) => isScreenInTrouble(stateOf(screen)));
    const dark = inTrouble.filter(({ id }) => this.#formerIds.has(id));
    this.#formerIds = new Set(inTrouble.map(({ id }) => id));
    if (dark.length === 0) return undefined;
    const state = stateOf(dark[0]);
    const names = dark.filter((screen) => stateOf(screen) === state).map(({ name, address }) => `“${name || address}”`);
    const listed = names.length > MOST_NAMED ? [...names.slice(0, MOST_NAMED), "…"] : names;
    return { count: dark.length, params: { screens: listed.join(", "), state } };
  }
}

function stateOf({ report }: ProgrammeScreen): (typeof SCREEN_STATES.orUnknown)[number] {
  return SCREEN_STATES.fromWire(report?.state ?? 0);
}
