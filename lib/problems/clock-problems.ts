export const CLOCK_PROBLEMS = {};
