export const VENUE_PROBLEMS = {};
