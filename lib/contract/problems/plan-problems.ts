import { defineMessages } from "../messages/define-messages.ts";

/** What safety reports while the swarm is compared with a plan. */
export const planProblems = defineMessages({
  offPlan: {
    severity: "warning",
    en: "Drones that strayed over {limitM} m from the plan: {count:grouped}. The furthest is drone {worstId}, at {worstM} m. Check them; if all are off, check the show clock, the placement and the slots.",
    zh: "{count:grouped} 架无人机偏离计划超过 {limitM} 米，最远的是 {worstId} 号（{worstM} 米）。请检查这些无人机；若全部偏离，请检查表演时钟、摆放位置和机位表。",
  },
  plannedMissing: {
    severity: "warning",
    en: "Planned drones that are absent, or have had no position for 2 s: {count:grouped}. Check their link, or give their slots to the aircraft that fly them.",
    zh: "计划中有 {count:grouped} 架无人机未出现，或已 2 秒没有位置数据。请检查链路，或将其机位分配给实际执飞的无人机。",
  },
});
