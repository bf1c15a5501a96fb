// SMPTE timecode: the labels that frames carry, and the real time at which each begins.

/** Frames a second, in the order of Art-Net's rate field. 29.97 is drop-frame. */
export const TIMECODE_RATES = [24, 25, 29.97, 30] as const;
export type TimecodeRate = (typeof TIMECODE_RATES)[number];

export interface Timecode {
  hours: number;
  minutes: number;
  seconds: number;
  frames: number;
  rate: TimecodeRate;
}

const DROP_FRAME = 29.97;
/** Drop-frame skips this many labels at the start of each minute but every tenth. */
const DROPPED = 2;
const FRAMES_IN_SHORT_MINUTE = 60 * 30 - DROPPED;
const FRAMES_IN_TEN_MINUTES = 10 * FRAMES_IN_SHORT_MINUTE + DROPPED;

export function frameLengthS(rate: TimecodeRate): number {
  return rate === DROP_FRAME ? 1001 / 30_000 : 1 / rate;
}

/** After this long the labels begin again. */
export function dayLengthS(rate: TimecodeRate): number {
  return secondsOf({ hours: 24, minutes: 0, seconds: 0, frames: 0, rate });
}

export function isInRange({ hours, minutes, seconds, frames, rate }: Timecode): boolean {
  return hours < 24 && minutes < 60 && seconds < 60 && frames < Math.round(rate);
}

/** Real time since 00:00:00:00. */
export function secondsOf({ hours, minutes, seconds, frames, rate }: Timecode): number {
  const allMinutes = hours * 60 + minutes;
  if (rate !== DROP_FRAME) return allMinutes * 60 + seconds + frames / rate;
  const skipped = DROPPED * (allMinutes - Math.floor(allMinutes / 10));
  return ((allMinutes * 60 + seconds) * 30 + frames - skipped) * frameLengthS(rate);
}

/** The label of the frame that begins nearest to a time. One outside the day wraps around. */
export function timecodeAt(timeS: number, rate: TimecodeRate): Timecode {
  const framesInDay = Math.round(dayLengthS(rate) / frameLengthS(rate));
  const frame = ((Math.round(timeS / frameLengthS(rate)) % framesInDay) + framesInDay) % framesInDay;
  const label = rate === DROP_FRAME ? frame + labelsSkippedBefore(frame) : frame;
  const wholeS = Math.floor(label / Math.round(rate));
  return {
    hours: Math.floor(wholeS / 3600),
    minutes: Math.floor(wholeS / 60) % 60,
    seconds: wholeS % 60,
    frames: label % Math.round(rate),
    rate,
  };
}

/** Like `01:00:00:00`, and `01:00:00;00` in drop-frame. */
export function formatTimecode({ hours, minutes, seconds, frames, rate }: Timecode): string {
  const [hh, mm, ss, ff] = [hours, minutes, seconds, frames].map((part) => `${part}`.padStart(2, "0"));
  return `${hh}:${mm}:${ss}${rate === DROP_FRAME ? ";" : ":"}${ff}`;
}

/** Reads what a person types, in which the frames may be left out and a semicolon means drop-frame. */
export function parseTimecode(text: string, usualRate: TimecodeRate): Timecode | undefined {
  // A Chinese keyboard gives full-width digits and colons.
  const plain = text.normalize("NFKC").trim();
  const match = /^(\d\d?)[:;.](\d\d?)[:;.](\d\d?)(?:[:;.](\d\d?))?$/.exec(plain);
  if (!match) return undefined;
  const [hours, minutes, seconds, frames] = match.slice(1).map((part) => Number(part ?? 0));
  const rate = plain.includes(";") ? DROP_FRAME : usualRate;
  const isSkipped = rate === DROP_FRAME && minutes % 10 !== 0 && seconds === 0 && frames < DROPPED;
  const timecode: Timecode = { hours, minutes, seconds, frames: isSkipped ? DROPPED : frames, rate };
  return isInRange(timecode) ? timecode : undefined;
}

function labelsSkippedBefore(frame: number): number {
  const shortMinutes = Math.floor(Math.max((frame % FRAMES_IN_TEN_MINUTES) - DROPPED, 0) / FRAMES_IN_SHORT_MINUTE);
  return DROPPED * (9 * Math.floor(frame / FRAMES_IN_TEN_MINUTES) + shortMinutes);
}
