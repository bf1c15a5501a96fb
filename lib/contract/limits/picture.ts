/** How much a picture may cost, the cheapest first. */
export const QUALITIES = ["low", "medium", "high"] as const;
export type Quality = (typeof QUALITIES)[number];

export const QUALITY_CHOICES = ["auto", ...QUALITIES] as const;
export type QualityChoice = (typeof QUALITY_CHOICES)[number];

/** From 0, clear air, to 1. */
export const DEFAULT_HAZE = 0.4;

/** What a query's `quality` asks for. One that names no level leaves the choice to the machine. */
export function qualityIn(query: string): QualityChoice {
  const name = new URLSearchParams(query).get("quality")?.trim().toLowerCase();
  return QUALITIES.find((quality) => quality === name) ?? "auto";
}
