import type { Section } from "./report.ts";

export async function* liveSafetyCost(): AsyncGenerator<Section> {}
