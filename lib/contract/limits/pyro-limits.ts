export const PYRO_LIMITS = { effects: 100_000, descriptionLength: 1000, durationS: 3600, prefireS: 600, channel: 255 };
