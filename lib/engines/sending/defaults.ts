export const DEFAULT_SEND_RATE_HZ = 30;
export const SEND_RATE_RANGE_HZ = { min: 0.1, max: 240 } as const;
export const REPLAY_SPEED_RANGE = { min: 0.01, max: 1000 } as const;
