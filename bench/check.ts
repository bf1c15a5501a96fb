import type { Section } from "./report.ts";

export async function* checkSpeed(): AsyncGenerator<Section> {}
