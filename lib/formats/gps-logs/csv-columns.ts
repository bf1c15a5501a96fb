// What the header of a flight log means. Names are compared whole, so `fc:home_latitude` is no latitude.
import { M_PER_FOOT } from "#core/geo/units.ts";

type Units = Array<[scale: number, spellings: string]>;

const DEGREES: Units = [
  [1, "deg degree degrees dd wgs84 n e 度"],
  [1e-7, "e7 dege7 1e7"],
];
const METRES: Units = [
  [1, "m meter meters metre metres 米"],
  [M_PER_FOOT, "ft feet foot 英尺"],
  [0.01, "cm 厘米"],
  [0.001, "mm 毫米"],
];
const SECONDS: Units = [
  [1, "s sec secs second seconds 秒"],
  [1e-3, "ms msec millis millisecond milliseconds 毫秒"],
  [1e-6, "us μs usec micros microsecond microseconds 微秒"],
  [1e-9, "ns nsec nanos nanosecond nanoseconds"],
  [60, "min mins minutes 分钟"],
];

/** Of two columns for one role, the one with the earlier name counts, if it has any value. */
const NAMES: Array<[Role, Units, names: string, isAboveGround?: true]> = [
  ["latitude", DEGREES, "latitude lat 纬度"],
  ["longitude", DEGREES, "longitude lon lng long 经度"],
  // One cell holds both numbers, as a radio's log has them.
  ["latitudeLongitude", DEGREES, "gps latlon latlng latlong latitudelongitude position location coordinates coords"],
  ["longitudeLatitude", DEGREES, "lonlat lnglat longlat longitudelatitude 经纬度"],
  [
    "height",
    METRES,
    "heightabovetakeoff altitudeabovetakeoff relativealtitude relativealt relalt altrel 相对高度",
    true,
  ],
  ["height", METRES, "altitudeabovesealevel altitudeamsl altitudemsl altamsl altmsl amsl msl 海拔 海拔高度"],
  // The ground rises and falls beneath a level flight, so this comes after heights from a fixed level.
  ["height", METRES, "altitudeagl altagl heightagl agl heightaboveground altitudeaboveground", true],
  ["height", METRES, "altitude alt galt"],
  ["height", METRES, "height 高度", true],
  ["height", METRES, "elevation ele elev"],
  ["time", SECONDS, "elapsed elapsedtime flytime flighttime time t timestamp timeboot unixtime epoch"],
  ["time", SECONDS, "timesinceboot timesincestart offsettime uptime unixtimestamp"],
  ["time", SECONDS, "datetime datetimeutc timeutc utctime timestamputc utc datetimelocal localtime timelocal"],
  ["time", SECONDS, "updatetime updatetimelocal updatetimeutc date 时间 时间戳 飞行时间 日期时间"],
];
/** Which instrument a column comes from, where that is the aircraft's own. */
const SOURCE = /^(fc|cs|osd|custom|gps|drone|aircraft|uav|position)[\s:._]*/;

export type Role = "latitude" | "longitude" | "latitudeLongitude" | "longitudeLatitude" | "height" | "time";

export interface LogColumn {
  index: number;
  heading: string;
  role: Role;
  /** To degrees, metres or seconds. Unset if the heading names no unit. */
  scale: number | undefined;
  isAboveGround: boolean;
  rank: number;
}

const MEANINGS = new Map<string, Omit<LogColumn, "index" | "heading">>();
for (const [role, units, names, isAboveGround = false] of NAMES) {
  for (const name of names.split(" ")) {
    const meaning = { role, isAboveGround, rank: MEANINGS.size };
    MEANINGS.set(name, { ...meaning, scale: undefined });
    for (const [scale, spellings] of units) {
      for (const unit of spellings.split(" ")) MEANINGS.set(name + unit, { ...meaning, scale });
    }
  }
}
// A unit may be all that a heading says.
for (const [scale, spellings] of SECONDS) {
  for (const unit of spellings.split(" ").filter((spelling) => /second|^m(illi|icro)s$/.test(spelling))) {
    MEANINGS.set(unit, { role: "time", isAboveGround: false, rank: MEANINGS.size, scale });
  }
}

/** The columns that mean something, the preferred first. */
export function logColumns(headings: string[]): LogColumn[] {
  const columns = headings.flatMap((heading, index) => {
    const name = heading.normalize("NFKC").toLowerCase();
    const meaningOf = (text: string) => MEANINGS.get(text.replace(/[^\p{L}\p{N}]/gu, ""));
    const meaning = meaningOf(name.replace(SOURCE, "")) ?? meaningOf(name);
    return meaning ? [{ ...meaning, index, heading }] : [];
  });
  return columns.sort((a, b) => a.rank - b.rank || Number(a.scale === undefined) - Number(b.scale === undefined));
}

/** Whether one cell of the column holds both coordinates. */
export function isPair({ role }: LogColumn): boolean {
  return role === "latitudeLongitude" || role === "longitudeLatitude";
}

/** Two decimal degrees in one cell. */
export const PAIR =
  /^[([]?([+-]?\d{1,3}(?:[.,]\d+)?°?(?: ?[NSEW])?)(?: *[;/] *|, +| +|(?<=\.\d+\D{0,3}),)([+-]?\d{1,3}(?:[.,]\d+)?°?(?: ?[NSEW])?)[)\]]?$/;

/** A Litchi mission heads its heights above take-off `altitude`. */
export function isLitchiMission(headings: string[]): boolean {
  return headings.some((heading) => /^(curvesize|rotationdir|gimbalpitchangle|actiontype1)\b/i.test(heading));
}
