export const PLAN_PROBLEMS = {};
