/** What ingest reports. */
export const INGEST_PROBLEMS = {};
