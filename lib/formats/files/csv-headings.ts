// What the cells of a header mean. They are compared in lower case, without spaces, brackets or punctuation.

export type Unit = "ms" | "s" | "m" | "cm" | "mm";

const TIME_UNITS: Array<[Unit, string]> = [
  ["ms", "ms msec msecs millis millisecond milliseconds 毫秒"],
  ["s", "s sec secs second seconds 秒"],
];
const LENGTH_UNITS: Array<[Unit, string]> = [
  ["m", "m meter meters metre metres 米"],
  ["cm", "cm centimeter centimeters centimetre centimetres 厘米"],
  ["mm", "mm millimeter millimeters millimetre millimetres 毫米"],
];
const COLOR_RANGE: Array<[undefined, string]> = [[undefined, "0255"]];

const axis = (x: string) => `${x} pos${x} ${x}pos position${x} ${x}position ${x}坐标 坐标${x} ${x}轴 位置${x}`;

/** If two columns have the same role, the one whose name is listed first wins. */
const NAMES = {
  drone: ["drone droneid dronenumber droneno uav uavid 无人机 无人机编号 无人机id 飞机编号 机号", []],
  // Ambiguous: these may also hold an aircraft model or a row number.
  id: ["aircraft vehicle 飞机 id 编号", []],
  name: ["dronename name 无人机名称 名称 名字", []],
  time: ["time showtime t timestamp elapsed 时间 时刻 时间戳", TIME_UNITS],
  frame: ["frame framenumber 帧 帧号 帧数", []],
  x: [axis("x"), LENGTH_UNITS],
  y: [axis("y"), LENGTH_UNITS],
  north: ["north northing xnorth ynorth northx northy 北 北向", LENGTH_UNITS],
  east: ["east easting xeast yeast eastx easty 东 东向", LENGTH_UNITS],
  z: [`up zup upz ${axis("z")} altitude alt height 上 天 天向 高度 高`, LENGTH_UNITS],
  red: ["red r ledr colorr colourr 红 红色", COLOR_RANGE],
  green: ["green g ledg colorg colourg 绿 绿色", COLOR_RANGE],
  blue: ["blue b ledb colorb colourb 蓝 蓝色", COLOR_RANGE],
} satisfies Record<string, [string, Array<[Unit | undefined, string]>]>;

export type Role = keyof typeof NAMES;

interface Meaning {
  role: Role;
  /** Lower is preferred. */
  rank: number;
  unit: Unit | undefined;
}

const MEANINGS = new Map<string, Meaning>();
for (const role of Object.keys(NAMES) as Role[]) {
  const [names, units] = NAMES[role];
  for (const [rank, name] of names.split(" ").entries()) {
    MEANINGS.set(name, { role, rank, unit: undefined });
    for (const [unit, spellings] of units) {
      for (const spelling of spellings.split(" ")) MEANINGS.set(name + spelling, { role, rank, unit });
    }
  }
}

export function meaningOf(heading: string): Meaning | undefined {
  const letters = heading.normalize("NFKC").replace(/[^\p{L}\p{N}]/gu, "");
  return MEANINGS.get(letters.toLowerCase());
}
