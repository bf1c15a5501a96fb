// What the page and the report say of one drone besides its plots.
import type { FlightEvent } from "#contract/api/event-schemas.ts";
import type { DroneSeries, Trouble, Unusual } from "#contract/api/review-schemas.ts";
import { describeEvent } from "#contract/events/describe-event.ts";
import { describeMessage } from "#contract/messages/catalog.ts";
import type { Language } from "#contract/messages/define-messages.ts";
import { TEXT_SEVERITIES } from "#contract/telemetry/texts.ts";
import { parseIdRanges } from "#core/drones/id-ranges.ts";
import { plainNumber } from "#engines/safety/report/markup/figures.ts";
import { PAGE_STRINGS } from "./strings.ts";

export interface EventRow {
  timeS: number;
  text: string;
  isTrouble: boolean;
}

export interface Whereabouts {
  timeS: number;
  /** Latitude and longitude as a map's search box takes them, and the same for a QR code. Unset without an anchor. */
  onEarth: { coordinates: string; uri: string } | undefined;
  onStage: string;
  age: string;
  state: string;
  isAirborne: boolean;
}

/** Its own reasons, and then the trouble that it shared with many. */
export function troublesOf({ drones, fleetWide }: Unusual, id: number): Trouble[] {
  const own = drones.find((drone) => drone.id === id)?.reasons ?? [];
  return [...own, ...fleetWide.filter(({ droneIds }) => parseIdRanges(droneIds).includes(id))];
}

/** Recorded events, and the messages that only an attached log has, by time. */
export function eventRows(events: FlightEvent[], language: Language, fromLog?: DroneSeries["fromLog"]): EventRow[] {
  const rowOf = ({ timeS, severity }: Pick<FlightEvent, "timeS" | "severity">, text: string): EventRow => {
    return { timeS, text, isTrouble: TEXT_SEVERITIES.indexOf(severity) <= TEXT_SEVERITIES.indexOf("warning") };
  };
  const { logged } = PAGE_STRINGS[language];
  return [
    ...events.map((event) => rowOf(event, describeEvent(event, language))),
    ...(fromLog?.messages ?? []).map((message) => rowOf(message, logged(describeMessage(message, language)))),
  ].sort((a, b) => a.timeS - b.timeS);
}

export function whereaboutsOf(
  { lastKnown, untilS, isRecording }: DroneSeries,
  language: Language,
): Whereabouts | undefined {
  if (!lastKnown) return undefined;
  const { timeS, latitude, longitude, positionCm, isAirborne } = lastKnown;
  const strings = PAGE_STRINGS[language];
  const [northM, eastM, upM] = [positionCm.x, positionCm.y, positionCm.z].map((cm) => Math.round(cm / 10) / 10);
  const degrees = latitude === null || longitude === null ? undefined : [latitude.toFixed(7), longitude.toFixed(7)];
  const ageS = plainNumber(Number(Math.max(0, untilS - timeS).toFixed(1)));
  return {
    ...{ timeS, isAirborne },
    // A geo URI opens in any offline map, and `q` makes Android's put a pin there.
    onEarth: degrees && { coordinates: degrees.join(", "), uri: `geo:${degrees}?q=${degrees}` },
    onStage: strings.onStage(northM, eastM, upM),
    age: isRecording ? strings.beforeLatest(ageS) : strings.beforeEnd(ageS),
    state: isAirborne ? strings.airborne : strings.notAirborne,
  };
}
