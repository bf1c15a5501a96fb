import { numberFromText } from "./quantities.ts";

/** In seconds. */
const MARK_STEPS_S = [0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600, 7200, 21_600, 86_400];
const NARROWEST_MARK_PX = 72;

/** Like `1:05.30`, and `1:01:05.30` from an hour on. */
export function formatShowTime(timeS: number, decimals = 0): string {
  const [wholeS, fraction] = Math.max(0, timeS).toFixed(decimals).split(".");
  const [hours, minutes, seconds] = [Number(wholeS) / 3600, (Number(wholeS) / 60) % 60, Number(wholeS) % 60];
  const padded = (part: number): string => `${Math.floor(part)}`.padStart(2, "0");
  const head = hours >= 1 ? `${Math.floor(hours)}:${padded(minutes)}` : Math.floor(minutes);
  return `${head}:${padded(seconds)}${fraction ? `.${fraction}` : ""}`;
}

/** Like `−9:58`. It is rounded up, so that it reaches 0:00 at the start and not a second before. */
export function formatCountdown(leftS: number): string {
  return `−${formatShowTime(Math.ceil(leftS))}`;
}

/** Seconds from `75.5`, `1:15.5` or `0:01:15.5`. NaN for anything else. */
export function showTimeFromText(text: string): number {
  const parts = text.normalize("NFKC").split(":").map(numberFromText);
  const isClock = parts.length <= 3 && parts.every((part, index) => part >= 0 && (index === 0 || part < 60));
  return isClock ? parts.reduce((timeS, part) => timeS * 60 + part) : NaN;
}

/** The round times at which a ruler of this width is marked. */
export function rulerMarks(startS: number, endS: number, widthPx: number): { timeS: number; label: string }[] {
  const stepS = MARK_STEPS_S.find((step) => (step / (endS - startS)) * widthPx >= NARROWEST_MARK_PX);
  if (!stepS) return [];
  const decimals = `${stepS}`.split(".")[1]?.length ?? 0;
  const first = Math.floor(startS / stepS);
  return Array.from({ length: Math.ceil(endS / stepS) - first }, (_, index) => {
    const timeS = (first + index) * stepS;
    return { timeS, label: formatShowTime(timeS, decimals) };
  });
}
