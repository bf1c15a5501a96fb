import fc from "fast-check";

// Property tests repeat exactly. Set FC_SEED to explore other cases.
fc.configureGlobal({ seed: Number(process.env.FC_SEED ?? 14555) });
