import type { Venue } from "#contract/api/venue-schemas.ts";

export type TimeOfDay = Venue["timeOfDay"];
/** sRGB, each from 0 to 1. */
type Rgb = [number, number, number];

/** The sky, the ground and the light of one time of day. */
interface Daylight {
  zenith: Rgb;
  lowSky: Rgb;
  /** Added to the sky at the horizon, as `sunGlow` is around the sun. */
  horizonGlow: Rgb;
  sunGlow: Rgb;
  ground: Rgb;
  /** Added to the ground at the horizon. */
  haze: Rgb;
  /** Added to the ground by the grid. */
  line: Rgb;
  /** The sun, or at night the moon. Its bearing is clockwise from north. */
  sun: { bearingDeg: number; heightDeg: number; color: number; intensity: number };
  /** The hemisphere light: from the sky, and reflected by the ground. */
  ambient: { above: number; below: number; intensity: number };
  starlight: number;
  /** How much the background is darkened behind each drone. */
  ledShade: number;
}

export const DAYLIGHT: Record<TimeOfDay, Daylight> = {
  night: {
    zenith: [0.01, 0.016, 0.048],
    lowSky: [0.03, 0.058, 0.15],
    horizonGlow: [0.07, 0.085, 0.115],
    sunGlow: [0, 0, 0],
    ground: [0.014, 0.02, 0.036],
    haze: [0.05, 0.072, 0.135],
    line: [0.2, 0.32, 0.48],
    sun: { bearingDeg: 125, heightDeg: 35, color: 0x9db8ff, intensity: 0.26 },
    ambient: { above: 0x6f8fe0, below: 0x202840, intensity: 0.26 },
    starlight: 1,
    ledShade: 0,
  },
  dusk: {
    zenith: [0.04, 0.07, 0.2],
    lowSky: [0.25, 0.22, 0.42],
    horizonGlow: [0.42, 0.2, 0.02],
    sunGlow: [0.5, 0.26, -0.06],
    ground: [0.05, 0.055, 0.1],
    haze: [0.3, 0.19, 0.24],
    line: [0.26, 0.26, 0.4],
    sun: { bearingDeg: 290, heightDeg: 9, color: 0xffa070, intensity: 1.7 },
    ambient: { above: 0x8890e0, below: 0x40303c, intensity: 0.62 },
    starlight: 0.4,
    ledShade: 0.75,
  },
  day: {
    zenith: [0.13, 0.31, 0.62],
    lowSky: [0.44, 0.63, 0.85],
    horizonGlow: [0.3, 0.2, 0.07],
    sunGlow: [0.08, 0.06, 0.02],
    ground: [0.22, 0.29, 0.26],
    haze: [0.44, 0.47, 0.6],
    line: [0.3, 0.32, 0.32],
    sun: { bearingDeg: 235, heightDeg: 42, color: 0xfff3df, intensity: 2.1 },
    ambient: { above: 0xbcd6ff, below: 0x7c7660, intensity: 1.05 },
    starlight: 0,
    ledShade: 1,
  },
};
