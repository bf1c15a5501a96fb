import { listParams } from "#contract/messages/define-messages.ts";
import { reviewMessages } from "#contract/messages/review.ts";
import { uncheckedFlightMessages } from "#contract/messages/unchecked.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import type { DroneRecord, FlightFacts } from "./drone-record.ts";
import { toDigits } from "./steps.ts";

/** What a recording cannot tell of its drones, or of one. */
export function notJudged(facts: FlightFacts, only?: DroneRecord): CodedMessage[] {
  const { plannedIds, gaps, damage } = facts;
  const drones = only ? [only] : facts.drones;
  const flown = drones.filter(({ flights }) => flights.length > 0);
  const named = (message: (params: { ids: string }) => CodedMessage, ids: number[]) =>
    ids.length > 0 &&
    message(
      listParams(
        "ids",
        ids.sort((a, b) => a - b),
      ),
    );
  const flownWhere = (test: (drone: DroneRecord) => boolean): number[] => flown.filter(test).map(({ id }) => id);
  const placed = new Set(facts.drones.filter(({ last }) => last).map(({ id }) => id));
  const missing = [...(plannedIds ?? [])].filter((id) => !placed.has(id) && (!only || id === only.id));
  const uncompared = flownWhere(({ flights }) => flights.every(({ deviations }) => deviations === 0));
  const damagedS = damage.reduce((sumS, { fromS, toS }) => sumS + toS - fromS, 0);
  return [
    !only && flown.length === 0 && reviewMessages.reviewSawNoFlight(),
    plannedIds ? named(reviewMessages.reviewNotCompared, uncompared) : reviewMessages.reviewHasNoPlan(),
    named(reviewMessages.reviewPlannedMissing, missing),
    named(
      reviewMessages.reviewHasNoBattery,
      flownWhere(({ hasBattery }) => !hasBattery),
    ),
    named(
      reviewMessages.reviewHasNoHealth,
      flownWhere(({ hasHealth }) => !hasHealth),
    ),
    named(
      reviewMessages.reviewHasFrozen,
      flownWhere(({ stoppedDeadS }) => stoppedDeadS !== undefined),
    ),
    !facts.hasSampleTimes && uncheckedFlightMessages.noSampleTimes(),
    gaps.count > 0 && reviewMessages.reviewHasGaps({ count: gaps.count, fromS: toDigits(gaps.fromS, 1) }),
    damage.length > 0 &&
      reviewMessages.reviewHasDamage({ forS: toDigits(damagedS, 1), fromS: toDigits(damage[0].fromS, 1) }),
    facts.lacksEvents && reviewMessages.reviewEventsLacking(),
  ].filter((note) => note !== false);
}
