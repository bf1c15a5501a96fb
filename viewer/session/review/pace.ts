/** The least time from one moment to the next. After a seek it is longer, since each may cost the gateway a request. */
export const PACE_MS = { playing: 33, seeking: 100 };
