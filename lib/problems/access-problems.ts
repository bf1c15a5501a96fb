export const ACCESS_PROBLEMS = {};
