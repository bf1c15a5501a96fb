import { signal } from "@preact/signals";
import type { Scene } from "#scene/scene.ts";
import { perSession } from "#session/session.ts";

export type PlanTool = "move" | "ruler";

/** With none, a drag anywhere pans, so looking around cannot move the show. */
export const planToolOf = perSession(() => signal<PlanTool | undefined>());

export function openPlan({ session, plan }: Scene, tool?: PlanTool): void {
  if (session.layout.workspace.peek() !== "site") session.layout.enter("site");
  planToolOf(session).value = tool;
  plan.enter();
}
