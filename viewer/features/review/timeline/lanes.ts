import type { FlightEvent } from "#contract/api/event-schemas.ts";
import { TEXT_SEVERITIES } from "#contract/telemetry/texts.ts";
import { countUpTo } from "#core/time/count-up-to.ts";

export const LANES = ["alarms", "messages", "commands", "cues", "gaps"] as const;
export type LaneName = (typeof LANES)[number];

/** The worst last. A mark is taller for each, so that colour is not the only sign. */
export const TONES = ["plain", "warning", "error"] as const;

const LANE_OF_KIND: Record<FlightEvent["kind"], LaneName> = {
  problem: "alarms",
  acknowledgement: "alarms",
  message: "messages",
  mode: "messages",
  command: "commands",
  cue: "cues",
  gap: "gaps",
};

/** An event, one of the recording's own cues, or a stretch without frames. `tone` is a place in `TONES`. */
export type Mark = { timeS: number; tone: number } & ({ event: FlightEvent } | { cue: string } | { endS: number });

/** Each by time. */
export function lanesOf(
  events: readonly FlightEvent[],
  cues: readonly { timeS: number; name: string }[],
  gaps: readonly { fromS: number; toS: number }[],
): Record<LaneName, Mark[]> {
  const lanes: Record<LaneName, Mark[]> = {
    ...{ alarms: [], messages: [], commands: [] },
    cues: cues.map(({ timeS, name }) => ({ timeS, tone: 0, cue: name })),
    gaps: gaps.map(({ fromS, toS }) => ({ timeS: fromS, tone: 1, endS: toS })),
  };
  for (const event of events) {
    const tone = 1 + Math.sign(TEXT_SEVERITIES.indexOf("warning") - TEXT_SEVERITIES.indexOf(event.severity));
    lanes[LANE_OF_KIND[event.kind]].push({ timeS: event.timeS, tone, event });
  }
  for (const name of LANES) lanes[name].sort((one, other) => one.timeS - other.timeS);
  return lanes;
}

/** Of the marks within reach of a time, the worst and then the nearest; or else a stretch that holds the time. */
export function markNear(marks: Mark[], timeS: number, reachS: number): { mark: Mark; others: number } | undefined {
  const [first, end] = [-reachS, reachS].map((byS) => countUpTo(marks, timeS + byS, (mark) => mark.timeS));
  const near = marks.slice(first, end);
  const offS = (mark: Mark): number => Math.abs(mark.timeS - timeS);
  const mark =
    near.sort((one, other) => other.tone - one.tone || offS(one) - offS(other)).at(0) ??
    marks.find((one) => "endS" in one && one.timeS <= timeS && timeS <= one.endS);
  return mark && { mark, others: Math.max(0, near.length - 1) };
}

/** An SVG path for each tone, in a box 1 high. It has at most one stroke a pixel, however many marks there are. */
export function pathsOf(marks: readonly Mark[], xOf: (timeS: number) => number, widthPx: number): string[] {
  const paths = TONES.map(() => ({ text: "", lastPx: -1 }));
  for (const mark of marks) {
    const xPx = Math.min(Math.round(xOf(mark.timeS)), xOf(mark.timeS) < widthPx + 1 ? widthPx - 1 : Infinity);
    const path = paths[mark.tone];
    if ("endS" in mark) path.text += `M${xPx} .4H${Math.round(xOf(mark.endS))}v.2H${xPx}z`;
    if (xPx <= path.lastPx || xPx >= widthPx) continue;
    path.lastPx = xPx;
    const height = [0.4, 0.65, 0.9][mark.tone];
    path.text += `M${xPx - 1} ${(1 - height) / 2}h3v${height}h-3z`;
  }
  return paths.map(({ text }) => text);
}
