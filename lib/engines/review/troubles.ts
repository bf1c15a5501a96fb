// What was wrong with each drone, and how much that weighs.
import type { Trouble } from "#contract/api/review-schemas.ts";
import { type ReasonCode, reasonOf } from "#contract/health/reasons.ts";
import { troubleMessages as words } from "#contract/messages/review.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import type { DroneRecord, FlightFacts } from "./drone-record.ts";
import { percentiles } from "./percentiles.ts";
import { toDigits } from "./steps.ts";

/** From the worst. What may have brought a drone down comes before what it may have caused in others. */
// biome-ignore format: a table of numbers
const WEIGHTS = {
  fell: 100, lost: 90, cameDown: 85, fault: 80, touched: 75, alarm: 70, sag: 65, batteryLow: 55, stray: 50, close: 40,
  saidError: 35, dropout: 30, warning: 25, saidWarning: 15, groundFault: 10, groundWarning: 5,
};
/** A stray or a dropout gains up to this with its size. */
const MOST_FOR_SIZE = 14;
const WEIGHT_OF_REASON: Record<string, number | undefined> = {
  crashed: WEIGHTS.fell,
  rebootedInFlight: WEIGHTS.fell,
  batteryLow: WEIGHTS.batteryLow,
} satisfies Partial<Record<ReasonCode, number>>;
const KIND_OF_REASON: Record<string, Trouble["kind"] | undefined> = {
  ...{ batteryLow: "sagged", batteryCritical: "sagged", batteryFault: "sagged" },
  ...{ offCourse: "strayed", unplannedLanding: "cameDownEarly" },
} satisfies Partial<Record<ReasonCode, Trouble["kind"]>>;
/** One that is silent for less may only have a bad link. */
const LOST_S = 5;
const TOUCHING_M = 0.5;
const BELOW_PLAN_M = 3;
/** Without a plan, a landing is early this long before the fleet's first quarter, or so many interquartile ranges. */
const EARLY = { leastS: 20, ranges: 3, fewestDrones: 3 };

export interface Finding {
  id: number;
  /** Findings with the same cause can be one of the whole fleet. */
  cause: string;
  kind: Trouble["kind"];
  timeS: number;
  weight: number;
  /** Larger is worse, among those of its cause. */
  size: number;
  message: CodedMessage;
}

type Found = [
  kind: Trouble["kind"],
  timeS: number,
  weight: number,
  message: CodedMessage,
  size?: number,
  cause?: string,
];

export function findingsOf({ drones, untilS }: FlightFacts): Finding[] {
  const landedEarlyS = earlinessIn(drones, untilS);
  return drones.flatMap((drone) =>
    [...ofPath(drone, landedEarlyS), ...ofBattery(drone), ...ofReports(drone)].map(
      ([kind, timeS, weight, message, size = 1, cause = message.code]) => {
        return { id: drone.id, cause, kind, timeS, weight, size, message };
      },
    ),
  );
}

export function troubleOf({ kind, timeS, weight, message }: Finding): Trouble {
  const severity = weight >= WEIGHTS.alarm ? "error" : "warning";
  return { kind, timeS: toDigits(Math.max(0, timeS), 2), severity, ...message };
}

/** One finding for all of a drone's dropouts, by time, that are its own. */
export function joinDropouts(own: Finding[], unlisted: number): Finding[] {
  const [dropouts, others] = [true, false].map((is) => own.filter(({ cause }) => (cause === "droppedOut") === is));
  if (dropouts.length < 2) return own;
  const longest = dropouts.reduce((a, b) => (b.size > a.size ? b : a));
  const message = words.droppedOutOften({ count: dropouts.length + unlisted, forS: toDigits(longest.size, 1) });
  return [...others, { ...longest, timeS: Math.min(...dropouts.map(({ timeS }) => timeS)), message }];
}

function* ofPath(drone: DroneRecord, landedEarlyS: (landingS: number) => number): Generator<Found> {
  const { stray, dropouts, last, tooClose, flights } = drone;
  if (stray) {
    const { fromS, worstM, limitM } = stray;
    const message = words.strayedFromPlan({ worstM: toDigits(worstM, 2), limitM });
    yield ["strayed", fromS, WEIGHTS.stray + MOST_FOR_SIZE * (1 - limitM / worstM), message, worstM];
  }
  for (const { fromS, toS } of dropouts) yield dropoutOf(fromS, toS - fromS);
  if (last?.isAirborne && last.silentS) {
    const { timeS, heightM, silentS } = last;
    const message = words.lostInFlight({ heightM: toDigits(heightM, 1), forS: toDigits(silentS, 1) });
    yield silentS < LOST_S ? dropoutOf(timeS, silentS) : ["droppedOut", timeS, WEIGHTS.lost, message, silentS];
  }
  if (tooClose) {
    const { fromS, otherId, distanceM } = tooClose;
    const message = words.cameClose({ otherId, distanceM: toDigits(distanceM, 2) });
    const weight = distanceM < TOUCHING_M ? WEIGHTS.touched : WEIGHTS.close;
    yield ["cameClose", fromS, weight, message, 1 / Math.max(distanceM, 0.01)];
  }
  for (const { landingS, belowPlanM } of flights) {
    const earlyS = Number.isNaN(belowPlanM) ? landedEarlyS(landingS) : 0;
    if (belowPlanM > BELOW_PLAN_M)
      yield ["cameDownEarly", landingS, WEIGHTS.cameDown, words.landedOffPlan({ aboveM: toDigits(belowPlanM, 1) })];
    if (earlyS > 0)
      yield ["cameDownEarly", landingS, WEIGHTS.cameDown, words.landedBeforeFleet({ earlyS: Math.floor(earlyS) })];
  }
}

function dropoutOf(fromS: number, forS: number): Found {
  const weight = WEIGHTS.dropout + Math.min(forS, MOST_FOR_SIZE);
  return ["droppedOut", fromS, weight, words.droppedOut({ forS: toDigits(forS, 1) }), forS];
}

function* ofBattery({ voltageSag, chargeSag }: DroneRecord): Generator<Found> {
  const sag = voltageSag ?? chargeSag;
  if (!sag) return;
  const params = { value: toDigits(sag.value, 2), fleet: toDigits(sag.fleet, 2) };
  yield ["sagged", sag.fromS, WEIGHTS.sag, (voltageSag ? words.voltageSagged : words.chargeSagged)(params), sag.excess];
}

function* ofReports({ flights, groundReasons, said, alarms = {} }: DroneRecord): Generator<Found> {
  const firstTakeOffS = flights.at(0)?.takeOffS;
  const hasFlown = firstTakeOffS !== undefined;
  const earliest: Record<string, number> = Object.assign({}, ...flights.map(({ reasons }) => reasons).reverse());
  for (const [reason, timeS] of Object.entries(hasFlown ? earliest : (groundReasons ?? {}))) {
    const isFault = reasonOf(reason).severity === "error";
    const inFlight = WEIGHT_OF_REASON[reason] ?? (isFault ? WEIGHTS.fault : WEIGHTS.warning);
    const onGround = isFault ? WEIGHTS.groundFault : WEIGHTS.groundWarning;
    const message = (hasFlown ? words.reportedInFlight : words.reportedOnGround)({ reason });
    const cause = `${message.code} ${reason}`;
    yield [KIND_OF_REASON[reason] ?? "warned", timeS, hasFlown ? inFlight : onGround, message, 1, cause];
  }
  for (const { timeS, text, severity } of said) {
    if (hasFlown && timeS < firstTakeOffS) continue;
    const inFlight = severity === "warning" ? WEIGHTS.saidWarning : WEIGHTS.saidError;
    // Aircraft put their own readings into the same sentence.
    const cause = `said ${text.replace(/[\d.]+/g, "")}`;
    yield ["warned", timeS, hasFlown ? inFlight : WEIGHTS.groundWarning, words.sentWarning({ text }), 1, cause];
  }
  for (const [problem, timeS] of Object.entries(alarms)) {
    const weight = problem === "dronesTooFast" ? WEIGHTS.warning : WEIGHTS.alarm;
    yield ["strayed", timeS, weight, words.raisedAlarm({ problem }), 1, problem];
  }
}

/** Returns how long before most of the fleet a flight ended, or 0 if that was not early. */
function earlinessIn(drones: DroneRecord[], untilS: number): (landingS: number) => number {
  const lasts = drones.flatMap(({ flights }) => flights.at(-1) ?? []);
  const landingsS = Float32Array.from(lasts, ({ landingS }) => (Number.isNaN(landingS) ? untilS : landingS));
  const [first, median, third] = percentiles(landingsS, [0.25, 0.5, 0.75], EARLY.fewestDrones);
  const [mostUpS] = percentiles(
    Float32Array.from(lasts, ({ takeOffS }) => takeOffS),
    [0.5],
  );
  const earlyBeforeS = first - Math.max(EARLY.leastS, EARLY.ranges * (third - first));
  return (landingS) => (landingS > mostUpS && landingS < earlyBeforeS ? median - landingS : 0);
}
