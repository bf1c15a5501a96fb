export const SAFETY_PROBLEMS = {};
