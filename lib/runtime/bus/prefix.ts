/** The first part of every subject, unless `--prefix` says otherwise. */
export const DEFAULT_PREFIX = "swarmstage";
