import type { DirectorPart } from "#contract/api/view.ts";
import { DEFAULT_RULES } from "../director/rules.ts";
import type { Cinema } from "./cinema.ts";
import { type Target, targetAtPlace } from "./target.ts";

/** The director as links, pushes and followers carry it. Undefined while it is off. */
export function readDirector(cinema: Cinema): DirectorPart | undefined {
  const { director } = cinema;
  if (!director) return undefined;
  const [target, seat, rules] = [targetOf(cinema), cinema.seat.peek(), cinema.rules.table.peek()];
  return {
    mode: director.mode,
    shot: director.shot,
    subject: cinema.subject.text.peek(),
    ...(target && { target }),
    ...(seat !== undefined && { seat }),
    ...(rules !== DEFAULT_RULES && { rules }),
  };
}

/** A leader repeats its part with every move of its camera, so what is already so is left alone. */
export function showDirector(cinema: Cinema, { mode, shot, subject, target, seat, rules }: DirectorPart): void {
  if (rules !== undefined) cinema.rules.borrow(rules);
  cinema.subject.show(subject ?? "swarm");
  cinema.seat.value = seat;
  const wasOff = !cinema.director;
  const director = cinema.run(mode);
  const wanted = shot ?? (target && "targetLock");
  if (mode === "automatic" || !wanted) return;
  const isNewTarget = wanted === "targetLock" && JSON.stringify(target) !== JSON.stringify(cinema.target.peek());
  if (isNewTarget) cinema.target.value = target;
  if (wasOff || isNewTarget || wanted !== director.shot) cinema.take(wanted);
}

function targetOf({ director, isLockedByHand, target }: Cinema): Target | undefined {
  if (director?.shot !== "targetLock") return undefined;
  return isLockedByHand ? target.peek() : director.target && targetAtPlace(director.target.positionM);
}
