// What the header of a flight log means. Names are compared whole, so `fc:home_latitude` is no latitude.
import { M_PER_FOOT } from "../geo/units.ts";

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
  [1e-6, "us μs usec microsecond microseconds"],
];

/** Of two columns for one role, the one with the earlier name counts, if it has any value. */
const NAMES: Array<[Role, Units, names: string, isAboveGround?: true]> = [
  ["latitude", DEGREES, "latitude lat 纬度"],
  ["longitude", DEGREES, "longitude lon lng long 经度"],
  [
    "height",
    METRES,
    "heightabovetakeoff altitudeabovetakeoff relativealtitude relativealt relalt altrel 相对高度",
    true,
  ],
  ["height", METRES, "altitudeabovesealevel altitudeamsl altitudemsl altamsl altmsl amsl msl 海拔 海拔高度"],
  // The ground rises and falls beneath a level flight, so this comes after heights from a fixed level.
  ["height", METRES, "altitudeagl altagl heightagl agl heightaboveground altitudeaboveground", true],
  ["height", METRES, "altitude alt"],
  ["height", METRES, "height 高度", true],
  ["height", METRES, "elevation ele elev"],
  ["time", SECONDS, "elapsed elapsedtime flytime flighttime time t timestamp timeboot unixtime epoch"],
  ["time", SECONDS, "datetime datetimeutc timeutc utctime timestamputc utc datetimelocal localtime timelocal"],
  ["time", SECONDS, "seconds 时间 时间戳 飞行时间 日期时间"],
];
/** Which instrument a column comes from, where that is the aircraft's own. */
const SOURCE = /^(fc|cs|osd|gps|drone|aircraft|uav|position)[\s:._]*/;

export type Role = "latitude" | "longitude" | "height" | "time";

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

/** The columns that mean something, the preferred first. */
export function logColumns(headings: string[]): LogColumn[] {
  const columns = headings.flatMap((heading, index) => {
    const name = heading.normalize("NFKC").toLowerCase().replace(SOURCE, "");
    const meaning = MEANINGS.get(name.replace(/[^\p{L}\p{N}]/gu, ""));
    return meaning ? [{ ...meaning, index, heading }] : [];
  });
  return columns.sort((a, b) => a.rank - b.rank);
}
