import { defineProblem } from "./definition.ts";

/** What safety reports while the swarm is compared with a plan. */
export const PLAN_PROBLEMS = {
  offPlan: defineProblem<"limitM" | "worstId" | "worstM">({
    severity: "warning",
    en: ({ count, limitM, worstId, worstM }) =>
      `Drones that strayed over ${limitM} m from the plan: ${count}. The furthest is drone ${worstId}, at ${worstM} m. Check them; if all are off, check the show clock, the placement and the slots.`,
    zh: ({ count, limitM, worstId, worstM }) =>
      `${count} 架无人机偏离计划超过 ${limitM} 米，最远的是 ${worstId} 号（${worstM} 米）。请检查这些无人机；若全部偏离，请检查表演时钟、摆放位置和机位表。`,
  }),
  plannedMissing: defineProblem({
    severity: "warning",
    en: ({ count }) =>
      `Planned drones that are absent, or have had no position for 2 s: ${count}. Check their link, or give their slots to the aircraft that fly them.`,
    zh: ({ count }) =>
      `计划中有 ${count} 架无人机未出现，或已 2 秒没有位置数据。请检查链路，或将其机位分配给实际执飞的无人机。`,
  }),
};
