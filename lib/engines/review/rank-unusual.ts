import type { Unusual } from "#contract/api/review-schemas.ts";
import { troubleMessages } from "#contract/messages/review.ts";
import { formatIdRanges } from "#core/drones/id-ranges.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import type { FlightFacts } from "./drone-record.ts";
import { toDigits } from "./steps.ts";
import { type Finding, findingsOf, joinDropouts, troubleOf } from "./troubles.ts";

/** Trouble has a common cause if it strikes most of the fleet, or `atOnce` drones each `withinS` of the last. */
const COMMON = { fewestDrones: 3, atOnce: 25, withinS: 3 };
/** Of the median of those that share a cause. */
const STANDS_OUT = 3;
/** What a drone's further reasons add to its worst. */
const FURTHER_SHARE = 0.2;

/** Ranks a flight's drones, the worst first, and is the only judge of whether nothing was unusual. */
export function rankUnusual(
  facts: FlightFacts,
  notJudged: CodedMessage[],
  limit: number,
): Omit<Unusual, "isRecording"> {
  const flown = facts.drones.filter(({ flights }) => flights.length > 0).length;
  const most = Math.max(COMMON.fewestDrones, Math.floor((flown || facts.drones.length) / 2) + 1);
  const findings = findingsOf(facts);
  const common = [...groupBy(findings, ({ cause }) => cause).values()].flatMap((alike) => commonAmong(alike, most));
  const shared = new Set(common.flatMap(withoutOutstanding));
  const own = groupBy(
    findings.filter((finding) => !shared.has(finding)),
    ({ id }) => id,
  );

  const ranked = facts.drones
    .flatMap(({ id, name = null, dropouts, dropoutCount }) => {
      const reasons = joinDropouts(own.get(id) ?? [], dropoutCount - dropouts.length).sort(worstFirst);
      if (reasons.length === 0) return [];
      const weight = reasons.reduce((sum, reason, at) => sum + reason.weight * (at === 0 ? 1 : FURTHER_SHARE / at), 0);
      const first = reasons.reduce((a, b) => (b.timeS < a.timeS ? b : a));
      return [{ id, name, reasons, first, weight, size: reasons[0].size, timeS: first.timeS }];
    })
    .sort(worstFirst);
  const drones = ranked.slice(0, limit).map(({ id, name, reasons, first }) => {
    return { id, name, reasons: reasons.map(troubleOf), firstSign: troubleOf(first) };
  });
  const fleetWide = common
    .map(summed)
    .sort(worstFirst)
    .map(({ ids, ...finding }) => ({ ...troubleOf(finding), droneCount: ids.length, droneIds: formatIdRanges(ids) }));
  const isUnusual = ranked.length + fleetWide.length > 0;
  return {
    verdict: isUnusual ? "unusual" : notJudged.length > 0 ? "unknown" : "nothingUnusual",
    ...{ untilS: toDigits(facts.untilS, 3), droneCount: facts.drones.length },
    ...{ drones, leftOut: ranked.length - drones.length, fleetWide, notJudged },
  };
}

function worstFirst<Item extends Pick<Finding, "weight" | "size" | "timeS" | "id">>(a: Item, b: Item): number {
  return b.weight - a.weight || b.size - a.size || a.timeS - b.timeS || a.id - b.id;
}

/** The groups that share a cause. If it strikes again and again, that is still one. */
function commonAmong(alike: Finding[], most: number): Finding[][] {
  const bursts: Finding[][] = [];
  let lastS = Number.NEGATIVE_INFINITY;
  for (const finding of alike.toSorted((a, b) => a.timeS - b.timeS)) {
    if (finding.timeS - lastS > COMMON.withinS) bursts.push([]);
    bursts[bursts.length - 1].push(finding);
    lastS = finding.timeS;
  }
  const isAtOnce = (burst: Finding[]): boolean => idsOf(burst).length >= Math.min(most, COMMON.atOnce);
  const scattered = bursts.filter((burst) => !isAtOnce(burst)).flat();
  const common = [...bursts.filter(isAtOnce).flat(), ...(idsOf(scattered).length >= most ? scattered : [])];
  return common.length > 0 ? [common] : [];
}

function withoutOutstanding(group: Finding[]): Finding[] {
  const usual = Float64Array.from(group, ({ size }) => size).sort()[group.length >> 1];
  return group.filter(({ size }) => size < STANDS_OUT * usual);
}

function summed(group: Finding[]): Finding & { ids: Uint16Array } {
  const [worst] = withoutOutstanding(group).sort(worstFirst);
  const ids = idsOf(group);
  const timeS = group.reduce((firstS, finding) => Math.min(firstS, finding.timeS), worst.timeS);
  return {
    ...worst,
    ids,
    timeS,
    message: troubleMessages.manyDronesAlike({ count: ids.length, worst: worst.message }),
  };
}

function idsOf(findings: Finding[]): Uint16Array {
  return Uint16Array.from(new Set(findings.map(({ id }) => id))).sort();
}

function groupBy<Key>(findings: Finding[], keyOf: (finding: Finding) => Key): Map<Key, Finding[]> {
  const groups = new Map<Key, Finding[]>();
  for (const finding of findings) {
    const group = groups.get(keyOf(finding));
    if (group) group.push(finding);
    else groups.set(keyOf(finding), [finding]);
  }
  return groups;
}
