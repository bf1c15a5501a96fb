import { isInChina } from "#core/geo/china.ts";
import { type Datum, wgs84FromDatum } from "#core/geo/map-datum.ts";
import type { LatLon } from "#core/geo/web-mercator.ts";
import { numberFromText } from "../language/quantities.ts";
import { defineStrings } from "../language/strings.ts";
import { Invalid } from "./use-form.ts";

export const placeStrings = defineStrings(
  {
    badPlace: "Write two numbers in degrees, latitude first, like 39.9042, 116.4074.",
    badAltitude: "Write the ground's height above sea level in metres, like 50.",
    datum: "Copied from",
    datums: { wgs84: "WGS 84: GPS, a survey", gcj02: "GCJ-02: Amap, Tencent, Google" },
    datumHint: "Maps of China are shifted by hundreds of metres. Baidu's coordinates cannot be used.",
    storedAs: (place: string) => `It is stored as ${place}, in WGS 84.`,
  },
  {
    badPlace: "请输入两个以度为单位的数字，纬度在前，如 39.9042, 116.4074。",
    badAltitude: "请输入地面的海拔（米），如 50。",
    datum: "坐标来源",
    datums: { wgs84: "GPS 或测绘（WGS 84）", gcj02: "高德、腾讯或谷歌地图（GCJ-02）" },
    datumHint: "国内地图的坐标有数百米偏移。百度坐标无法使用。",
    storedAs: (place) => `将以 WGS 84 保存为 ${place}。`,
  },
);

/** The datum is part of a field's text, so that it cannot outlive the coordinates that it was chosen for. */
const DATUM_MARK = /[\s,;(]*(GCJ-?02|WGS[ -]?84)\)?\s*$/i;
const DECIMAL = String.raw`-?\d+(?:\.\d+)?`;
const [LATITUDE, LONGITUDE] = [`(?<latitude>${DECIMAL})`, `(?<longitude>${DECIMAL})`];
/** A link's marker comes before the middle of its view. */
const LINKS = [
  `!3d${LATITUDE}!4d${LONGITUDE}`,
  `mlat=${LATITUDE}&mlon=${LONGITUDE}`,
  `amap\\.com.*position=${LONGITUDE},${LATITUDE}`,
  `(?:^geo:|coord[:=]|[?&](?:q|query|ll|coordinate)=)${LATITUDE},[+ ]?${LONGITUDE}`,
  `(?:/@|[?&]cp=|#map=[\\d.]+/)${LATITUDE}[,~/]${LONGITUDE}`,
].map((pattern) => new RegExp(pattern));
/** Their links have the longitude first, or a datum of their own. */
const UNREAD_SITES = /baidu\.|yandex\./;
const GCJ02_SITES = /amap\.com|map\.qq\.com/;
const LETTERS: Record<string, string> = { 北纬: "N", 南纬: "S", 东经: "E", 西经: "W", 度: "°", 分: "'", 秒: '"' };
const ANGLE = String.raw`[-+−]?[\d.]+(?:\s*°(?:\s*[\d.]+\s*'(?:\s*[\d.]+\s*")?)?)?`;
const PAIRS = [
  String.raw`^(?<a>${ANGLE})\s*(?<aSide>[NSEW])?[\s,;]*(?<=[\s,;NSEW])(?<b>${ANGLE})\s*(?<bSide>[NSEW])?$`,
  String.raw`^(?<aSide>[NSEW])\s*(?<a>${ANGLE})[\s,;]*(?<bSide>[NSEW])\s*(?<b>${ANGLE})$`,
].map((pattern) => new RegExp(pattern));

/**
 * Reads "39.9042, 116.4074", `33°51'36"S 151°12'36"E` or a map's link, as it is written. `datum` is unset outside
 * China, where there is no choice. The gateway checks ranges.
 */
export function pastedPlace(text: string): { place: LatLon; datum: Datum | undefined } | undefined {
  const bare = withoutDatum(text).trim();
  const place = /^(https?|geo):/.test(bare) ? placeInLink(bare) : placeInFigures(bare);
  if (!place) return undefined;
  const mark = DATUM_MARK.exec(text)?.[1];
  const isShifted = mark ? /^G/i.test(mark) : GCJ02_SITES.test(bare);
  return { place, datum: isInChina(place) ? (isShifted ? "gcj02" : "wgs84") : undefined };
}

/** The same in WGS 84. */
export function placeFromText(text: string): LatLon | undefined {
  const pasted = pastedPlace(text);
  if (pasted?.datum !== "gcj02") return pasted?.place;
  const { latitude, longitude } = wgs84FromDatum(pasted.place, pasted.datum);
  return { latitude: Number(latitude.toFixed(7)), longitude: Number(longitude.toFixed(7)) };
}

export function asPlace(text: string): LatLon | Invalid {
  return placeFromText(text) ?? new Invalid(placeStrings().badPlace);
}

/** A place that may be followed by its altitude, as the API's `lat,lon[,m]` in WGS 84. */
export function locationFromText(text: string): string | undefined {
  const { placeText, altitude } = splitAltitude(text);
  const place = placeFromText(placeText);
  return place && [place.latitude, place.longitude, ...(altitude ? [numberFromText(altitude)] : [])].join();
}

export function splitAltitude(text: string): { placeText: string; altitude?: string } {
  const bare = withoutDatum(text);
  const match = /^(.*)[,，]\s*([^,，]+)$/.exec(bare);
  if (!match || pastedPlace(text)) return { placeText: text };
  return { placeText: match[1] + text.slice(bare.length), altitude: match[2] };
}

export function withDatum(text: string, datum: Datum): string {
  return `${withoutDatum(text)} ${datum === "gcj02" ? "GCJ-02" : "WGS 84"}`;
}

function withoutDatum(text: string): string {
  return text.replace(DATUM_MARK, "");
}

function placeInLink(link: string): LatLon | undefined {
  if (UNREAD_SITES.test(link)) return undefined;
  const plain = link.replace(/%2C/gi, ",").replace(/%7E/gi, "~").replace(/%20/g, " ");
  const found = LINKS.map((pattern) => pattern.exec(plain)?.groups).find(Boolean);
  return found && { latitude: Number(found.latitude), longitude: Number(found.longitude) };
}

function placeInFigures(text: string): LatLon | undefined {
  const plain = text
    .replaceAll("º", "°")
    .normalize("NFKC")
    .replace(/[北南]纬|[东西]经|[度分秒]/g, (word) => LETTERS[word])
    .replace(/[′’]/g, "'")
    .replace(/''|”/g, '"')
    .replace(/[()[\]]/g, " ")
    .trim()
    .toUpperCase();
  const found = PAIRS.map((pattern) => pattern.exec(plain)?.groups).find(Boolean);
  if (!found) return undefined;
  const { aSide = "", bSide = "" } = found;
  const [a, b] = [angleOf(found.a, aSide), angleOf(found.b, bSide)];
  if (Number.isNaN(a + b)) return undefined;
  const swapped = { latitude: b, longitude: a };
  if (/[EW]/.test(aSide) || /[NS]/.test(bSide)) return /^[EW][NS]$/.test(aSide + bSide) ? swapped : undefined;
  // Chinese maps copy the longitude first. What the other order would name is in the Arctic Ocean, or nowhere.
  return !aSide && !bSide && a > 81 && isInChina(swapped) ? swapped : { latitude: a, longitude: b };
}

function angleOf(figures: string, hemisphere: string): number {
  const [degrees, minutes = 0, seconds = 0] = figures.split(/[°'"]/).filter(Boolean).map(numberFromText);
  const isNegative = /^[-−]/.test(figures);
  // A minus sign beside a letter could mean either side.
  if ((isNegative && hemisphere) || minutes >= 60 || seconds >= 60) return NaN;
  return (isNegative || /[SW]/.test(hemisphere) ? -1 : 1) * (Math.abs(degrees) + minutes / 60 + seconds / 3600);
}
