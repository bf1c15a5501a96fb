import type { FleetFit } from "#contract/api/fit-schemas.ts";
import type { Slot } from "#contract/api/safety-schemas.ts";
import type { Placement } from "#contract/api/show-schemas.ts";
import { fleetFitMessages } from "#contract/messages/fleet-fit.ts";
import { warningFields } from "#contract/messages/warnings.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { CM_PER_M } from "#core/geo/units.ts";
import type { Pose } from "#engines/registration/aligner.ts";
import type { Fit } from "#engines/registration/fit-fleet.ts";
import { placedRows, pointsAt } from "#engines/registration/points.ts";
import { type Motion, movesNothing } from "#model/shows/placement.ts";
import type { Player } from "#model/swarm/player.ts";
import { slotsThread } from "./nearest-slots.ts";
import type { StandingFleet } from "./standing-fleet.ts";

/** A ring fits in as many ways as it has slots. */
const MOST_LISTED = 24;

interface PlacedShow {
  /** In the show's own frame. */
  player: Player;
  placement: Placement;
  motion: Motion;
  /** Whether every drone has yaw keys. */
  givesHeadings: boolean;
}

/** Changes nothing. Throws a 409 unless there is one fit, or `choice` names one. */
export async function fitToFleet(
  show: PlacedShow,
  fleet: StandingFleet,
  choice: string | undefined,
  signal: AbortSignal,
): Promise<{ answer: FleetFit; slots: Slot[] }> {
  const { positionsCm, attitudesDeg } = await show.player.sample(0);
  const rows = placedRows(positionsCm);
  const slotRowOf = new Map(rows.map((row, slotRow) => [show.player.ids[row], slotRow]));
  const result = await slotsThread(signal).callOnce("fitFleet", {
    slotsCm: pointsAt(positionsCm, rows),
    // Without a yaw, a drone faces its show's north.
    slotHeadingsDeg: Float32Array.from(rows, (row) => attitudesDeg.at(row * 3 + 2) || 0),
    areHeadingsAssumed: !show.givesHeadings,
    fleetCm: fleet.positionsCm,
    fleetHeadingsDeg: fleet.headingsDeg,
    ownSlotRows: Int32Array.from(fleet.ids, (id) => slotRowOf.get(id) ?? -1),
    present: movesNothing(show.motion) ? undefined : show.motion,
    choice: choice === undefined ? undefined : poseFromChoice(choice),
  });
  const slotsOf = ({ slotRows }: Fit): Slot[] =>
    fleet.ids.flatMap((aircraftId, at) =>
      slotRows[at] < 0 ? [] : [{ slot: show.player.ids[rows[slotRows[at]]], aircraftId }],
    );

  if (result.kind === "ambiguous") {
    const candidates = result.candidates
      .toSorted(
        (a, b) =>
          Number(b.headings === "agree") - Number(a.headings === "agree") || a.motion.turnDeg - b.motion.turnDeg,
      )
      .slice(0, MOST_LISTED)
      .map((fit) => candidateOf(fit, slotsOf(fit)));
    const refusal = choice === undefined ? fleetFitMessages.fitIsAmbiguous : fleetFitMessages.fitChoiceOutdated;
    throw new RequestFailure(409, refusal({ candidates }), { field: "choice" });
  }
  if (result.kind !== "fitted") {
    const refusals = {
      tooFew: fleetFitMessages.fitNeedsMoreAircraft({ aircraft: fleet.ids.length, slots: rows.length }),
      noFit: fleetFitMessages.fleetDoesNotFit(),
      mirrored: fleetFitMessages.fleetIsMirrored(),
    };
    throw new RequestFailure(409, refusals[result.kind]);
  }

  const { fit, decidedBy } = result;
  const slots = slotsOf(fit);
  const filled = new Set(slots.map(({ slot }) => slot));
  const answer = {
    placement: placementFor(fit.motion, show),
    residualM: rounded(fit.residualCm / CM_PER_M, 3),
    unmatchedSlots: [...show.player.ids].filter((slot) => !filled.has(slot)),
    unmatchedIds: [...fleet.ids.filter((_, at) => fit.slotRows[at] < 0), ...fleet.unplacedIds].sort((a, b) => a - b),
    matched: slots.length,
    decidedBy,
    choice: choiceOf(fit),
    ...warningFields(fit.headings === "disagree" ? [fleetFitMessages.fitAgainstHeadings()] : []),
  };
  return { answer, slots };
}

/** The GPS origin and the height stay as they are; the offset takes up the difference. */
function placementFor(
  { turnDeg, shiftCm }: Motion,
  { placement: { offsetCm, origin }, motion }: PlacedShow,
): Placement {
  const [x, y] = [offsetCm.x, offsetCm.y].map((cm, axis) => rounded(cm + shiftCm[axis] - motion.shiftCm[axis], 1));
  return { offsetCm: { x, y, z: offsetCm.z }, bearingDeg: rounded(turnDeg, 3) % 360, origin };
}

function candidateOf(fit: Fit, slots: Slot[]): CodedMessage {
  const [northM, eastM] = fit.centreCm.map((cm) => rounded(cm / CM_PER_M, 1));
  const ownIds = slots.filter(({ slot, aircraftId }) => slot === aircraftId).length;
  const bearingDeg = rounded(fit.motion.turnDeg, 1) % 360;
  return fleetFitMessages.fitCandidate({
    choice: choiceOf(fit),
    bearingDeg,
    northM,
    eastM,
    matched: slots.length,
    ownIds,
  });
}

/** A pose, and not a place in a list, so that it means the same after the aircraft's positions have drifted. */
function choiceOf({ motion, centreCm }: Fit): string {
  return [rounded(motion.turnDeg, 3), ...centreCm.map((cm) => rounded(cm / CM_PER_M, 2))].join();
}

function poseFromChoice(choice: string): Pose {
  const [bearingDeg, northM, eastM] = choice.split(",").map(Number);
  return { turnRad: (bearingDeg * Math.PI) / 180, centreCm: [northM * CM_PER_M, eastM * CM_PER_M] };
}

function rounded(value: number, decimals: number): number {
  return Number(value.toFixed(decimals)) + 0;
}
