import { describeEvent } from "#contract/events/describe-event.ts";
import type { ReviewedFlight } from "#session/review/reviewed-flight.ts";
import { formatUtcTime } from "#ui/language/date-time.ts";
import { textFromIds } from "#ui/language/id-ranges.ts";
import { formatAge } from "#ui/language/quantities.ts";
import { formatShowTime } from "#ui/language/show-time.ts";
import { language } from "#ui/language/strings.ts";
import type { Mark } from "./lanes.ts";
import { strings } from "./strings.ts";

const MOST_IDS = 8;

/** By the plan's clock while that ran, and otherwise by the recording's; then in UTC. */
export function describeTime(flight: ReviewedFlight, timeS: number): string {
  const [showS = -1, utcMs] = [flight.showSAt(timeS), flight.utcMsAt(timeS)];
  const own = showS >= 0 ? `${strings().showTime} ${formatShowTime(showS, 1)}` : formatShowTime(timeS, 1);
  return utcMs === undefined ? own : `${own} · ${formatUtcTime(utcMs, 1)} UTC`;
}

export function describeMark(flight: ReviewedFlight, mark: Mark): string {
  return [describeTime(flight, mark.timeS), ...partsOf(mark)].join(" · ");
}

function partsOf(mark: Mark): string[] {
  if ("cue" in mark) return [mark.cue];
  if ("endS" in mark) return [strings().noFrames(formatAge((mark.endS - mark.timeS) * 1000))];
  const { droneIds, droneCount } = mark.event;
  const ids = textFromIds(droneIds.slice(0, MOST_IDS)) + (droneCount > MOST_IDS ? "…" : "");
  return [...(droneCount > 0 ? [strings().drones(droneCount, ids)] : []), describeEvent(mark.event, language.value)];
}
