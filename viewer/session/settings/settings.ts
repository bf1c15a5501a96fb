import { COLOR_SCHEMES } from "#contract/api/view-schemas.ts";
import type { Language } from "#contract/messages/define-messages.ts";

/** `model` is the venue's. */
export const SWARM_SHAPES = ["points", "drone", "model"] as const;
type SwarmShape = (typeof SWARM_SHAPES)[number];

export type Scheme = (typeof COLOR_SCHEMES)[number];

/** What one station chooses for itself. */
export interface Settings {
  /** A drone's drawn diameter, in centimetres. */
  droneScale: number;
  swarmShape: SwarmShape;
  /** Null follows the system's. */
  smoothing: number | null;
  /** Null follows the system's heartbeat time-out. */
  hideAfterS: number | null;
  showUnlit: boolean;
  showLost: boolean;
  playMusic: boolean;
  soundAlarms: boolean;
  showGhosts: boolean;
  showFences: boolean;
  colorBy: Scheme;
  language: Language;
}

export interface Range {
  min: number;
  max: number;
  step: number;
}

export const RANGES = {
  droneScale: { min: 5, max: 500, step: 5 },
  smoothing: { min: 0, max: 1, step: 0.05 },
  hideAfterS: { min: 1, max: 60, step: 1 },
} satisfies Record<string, Range>;

const FORMAT_VERSION = 1;

const within = (range: Range, value: unknown): boolean =>
  typeof value === "number" && value >= range.min && value <= range.max;

const ACCEPTS: Record<keyof Settings, (value: unknown) => boolean> = {
  droneScale: (value) => within(RANGES.droneScale, value),
  swarmShape: (value) => SWARM_SHAPES.some((shape) => shape === value),
  smoothing: (value) => value === null || within(RANGES.smoothing, value),
  hideAfterS: (value) => value === null || within(RANGES.hideAfterS, value),
  showUnlit: (value) => typeof value === "boolean",
  showLost: (value) => typeof value === "boolean",
  playMusic: (value) => typeof value === "boolean",
  soundAlarms: (value) => typeof value === "boolean",
  showGhosts: (value) => typeof value === "boolean",
  showFences: (value) => typeof value === "boolean",
  colorBy: (value) => COLOR_SCHEMES.some((scheme) => scheme === value),
  language: (value) => value === "en" || value === "zh",
};

export function defaultSettings(browserLanguage: string): Settings {
  const language = /^zh\b/i.test(browserLanguage) ? "zh" : "en";
  return {
    droneScale: 50,
    swarmShape: "points",
    smoothing: null,
    hideAfterS: null,
    showUnlit: true,
    showLost: true,
    playMusic: false,
    soundAlarms: false,
    showGhosts: true,
    showFences: true,
    colorBy: "led",
    language,
  };
}

export function droneRadiusM({ droneScale }: Settings): number {
  return droneScale / 100 / 2;
}

/** Only what the user chose is stored, so the rest goes on following the defaults. */
export function textFromChoices(choices: Partial<Settings>): string {
  return JSON.stringify({ version: FORMAT_VERSION, ...choices });
}

/** Keeps every valid choice, and says whether anything had to be left out. */
export function choicesFromText(text: string | null): { choices: Partial<Settings>; damaged: boolean } {
  if (text === null) return { choices: {}, damaged: false };
  const { version, ...stored } = fieldsOf(text);
  if (version !== FORMAT_VERSION) return { choices: {}, damaged: true };
  const known = Object.entries(ACCEPTS).filter(([name]) => name in stored);
  const valid = known.filter(([name, accepts]) => accepts(stored[name]));
  const choices = Object.fromEntries(valid.map(([name]) => [name, stored[name]]));
  return { choices, damaged: valid.length < known.length };
}

function fieldsOf(text: string): Record<string, unknown> {
  try {
    return { ...JSON.parse(text) };
  } catch {
    return {};
  }
}
