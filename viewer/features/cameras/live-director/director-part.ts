import { DEFAULT_RULES } from "#contract/api/default-director-rules.ts";
import type { DirectorPart } from "#contract/api/view-schemas.ts";
import { stageFromScene } from "#session/swarm/scene-frame.ts";
import type { LiveDirector } from "./live-director.ts";
import type { Target } from "./target.ts";

/** The director's part of a view. Undefined while it is off. */
export function readDirector(liveDirector: LiveDirector): DirectorPart | undefined {
  const { director } = liveDirector;
  if (!director) return undefined;
  const [target, seat, rules] = [targetOf(liveDirector), liveDirector.seat.peek(), liveDirector.rules.table.peek()];
  return {
    mode: director.mode,
    shot: director.shot,
    subject: liveDirector.subject.text.peek(),
    ...(target && { target }),
    ...(seat !== undefined && { seat }),
    ...(rules !== DEFAULT_RULES && { rules }),
  };
}

/** A leader resends this with every camera move, so only differences are applied. */
export function showDirector(
  liveDirector: LiveDirector,
  { mode, shot, subject, target, seat, rules }: DirectorPart,
): void {
  if (rules !== undefined) liveDirector.rules.borrow(rules);
  liveDirector.subject.show(subject ?? "swarm");
  liveDirector.seat.value = seat;
  const wasOff = !liveDirector.director;
  const director = liveDirector.run(mode);
  const wanted = shot ?? (target && "targetLock");
  if (mode === "automatic" || !wanted) return;
  const isNewTarget = wanted === "targetLock" && JSON.stringify(target) !== JSON.stringify(liveDirector.target.peek());
  if (isNewTarget) liveDirector.target.value = target;
  if (wasOff || isNewTarget || wanted !== director.shot) liveDirector.take(wanted);
}

function targetOf({ director, isLockedByHand, target }: LiveDirector): Target | undefined {
  if (director?.shot !== "targetLock") return undefined;
  return isLockedByHand ? target.peek() : director.target && { positionCm: stageFromScene(director.target.positionM) };
}
