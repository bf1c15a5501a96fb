import { defineStrings } from "./strings.ts";

/** Stands where there is no value. */
export const NO_VALUE = "—";

const WHOLE = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });
const units = defineStrings({ s: "s", min: "min", h: "h" }, { s: "秒", min: "分钟", h: "小时" });

export function formatCount(count: number): string {
  return WHOLE.format(count);
}

export function formatMetres(lengthCm: number, decimals: number): string {
  if (!Number.isFinite(lengthCm)) return NO_VALUE;
  // Rounding first keeps a value just below zero from reading "-0.0".
  const metres = Number((lengthCm / 100).toFixed(decimals));
  return `${metres.toFixed(decimals).replace("-", "−")} m`;
}

export function formatAge(ageMs: number): string {
  if (!Number.isFinite(ageMs)) return NO_VALUE;
  const ageS = Math.max(0, ageMs / 1000);
  if (ageS < 10) return `${ageS.toFixed(1)} ${units().s}`;
  if (ageS < 120) return `${Math.floor(ageS)} ${units().s}`;
  if (ageS < 7200) return `${Math.floor(ageS / 60)} ${units().min}`;
  return `${Math.floor(ageS / 3600)} ${units().h}`;
}

export function formatBytes(sizeBytes: number): string {
  if (sizeBytes < 999_500) return `${Math.ceil(sizeBytes / 1e3)} kB`;
  return sizeBytes < 999_950_000 ? `${(sizeBytes / 1e6).toFixed(1)} MB` : `${(sizeBytes / 1e9).toFixed(2)} GB`;
}

export function formatPercent(percent: number, decimals = 0): string {
  return Number.isFinite(percent) ? `${percent.toFixed(decimals)}%` : NO_VALUE;
}

/** Seven decimals are a centimetre, which is what MAVLink carries. */
export function formatCoordinate(angleDeg: number): string {
  return `${angleDeg.toFixed(7).replace("-", "−")}°`;
}

/** A decimal number as people type it, on a Chinese keyboard too. NaN for anything else, empty text included. */
export function numberFromText(text: string): number {
  const plain = text.normalize("NFKC").replace("−", "-").replace("。", ".").trim();
  return /^[-+]?(\d+\.?\d*|\.\d+)$/.test(plain) ? Number(plain) : NaN;
}

/** Removes floating-point noise, but no digit that anyone typed. */
export function tidy(value: number): number {
  return Number(value.toPrecision(12));
}
