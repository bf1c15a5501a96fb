// Synthetic onboard logs of one flight, as ArduPilot's `.bin` and `.log` and as PX4's `.ulg`.

export interface LoggedFlight {
  systemId: number;
  /** Of the first record, in 2017 or later. Null for an aircraft without GPS. */
  startUnixMs: number | null;
  /** Of the first record, on the autopilot's clock. */
  startBootMs: number;
  durationS: number;
  /** These take the seconds since the first record. */
  path(timeS: number): [latitudeDeg: number, longitudeDeg: number, altitudeM: number];
  battery(timeS: number): [volts: number, percent: number];
  color(timeS: number): [red: number, green: number, blue: number];
  /** The SHOW records of firmware 4.1, of 4.3 or of later ones. ULog has none. */
  showLayout: keyof typeof SHOW_LAYOUTS | null;
  showStartS: number;
  /** Records that no reader wants, for each tenth of a second. 20 minutes with 3 make a `.bin` of about 3 MB. */
  fillers: number;
}

/** It is armed and in the air from its first record to its last. */
const FLIGHT: LoggedFlight = {
  systemId: 7,
  startUnixMs: Date.UTC(2025, 5, 1, 20),
  startBootMs: 60_000,
  durationS: 10,
  path: (timeS) => [47 + timeS * 1e-5, 8, 400 + Math.min(timeS, 50)],
  battery: (timeS) => [16 - timeS / 1000, 90],
  color: (timeS) => [255, Math.floor(timeS) % 256, 0],
  showLayout: "distances",
  showStartS: 2,
  fillers: 1,
};

const SHOW_LAYOUTS = {
  colors: ["QiBBBB", "ClockMS,Stage,R,G,B"],
  distances: ["QiBBBBff", "ClockMS,Stage,R,G,B,HDist,VDist"],
  scenes: ["QiBBifffBBBff", "ClockMS,Stage,Scene,SceneMS,X,Y,Z,R,G,B,HDist,VDist"],
};
const GPS_EPOCH_UNIX_MS = Date.UTC(1980, 0, 6) - 18_000;
const WEEK_MS = 604_800_000;

type Value = number | string;
type DataFlashRecord = [name: string, ...values: Value[]];

const SIZES: Record<string, number> = {
  B: 1,
  M: 1,
  H: 2,
  c: 2,
  i: 4,
  I: 4,
  L: 4,
  e: 4,
  f: 4,
  Q: 8,
  d: 8,
  n: 4,
  N: 16,
  Z: 64,
};
const SCALES: Record<string, number> = { c: 100, e: 100, L: 1e7 };
const sizeOf = (format: string): number => [...format].reduce((sum, letter) => sum + SIZES[letter], 0);

function pack(head: number[], format: string, values: Value[]): Buffer {
  const bytes = Buffer.allocUnsafe(head.length + sizeOf(format)).fill(0);
  bytes.set(head);
  let at = head.length;
  for (const [index, value] of values.entries()) {
    const letter = format[index];
    if (typeof value === "string") bytes.write(value, at, SIZES[letter]);
    else if (letter === "f") bytes.writeFloatLE(value, at);
    else if (letter === "d") bytes.writeDoubleLE(value, at);
    else if (letter === "Q") bytes.writeBigUInt64LE(BigInt(Math.round(value)), at);
    else bytes[value < 0 ? "writeIntLE" : "writeUIntLE"](Math.round(value * (SCALES[letter] ?? 1)), at, SIZES[letter]);
    at += SIZES[letter];
  }
  return bytes;
}

/** With values already scaled. A test may change the list before it gives it to a writer. */
export function dataFlashRecords(changes: Partial<LoggedFlight> = {}): DataFlashRecord[] {
  const flight = { ...FLIGHT, ...changes };
  const [showFormat, showNames] = SHOW_LAYOUTS[flight.showLayout ?? "colors"];
  const formats = Object.entries({
    PARM: ["QNf", "Name,Value"],
    MSG: ["QZ", "Message"],
    MODE: ["QMBB", "Mode,ModeNum,Rsn"],
    EV: ["QB", "Id"],
    ERR: ["QBB", "Subsys,ECode"],
    GPS: ["QBBIHBcLLeB", "I,Status,GMS,GWk,NSats,HDop,Lat,Lng,Alt,U"],
    POS: ["QLLff", "Lat,Lng,Alt,RelHomeAlt"],
    ATT: ["Qfff", "Roll,Pitch,Yaw"],
    BAT: ["QBfffB", "Inst,Volt,Curr,CurrTot,RemPct"],
    IMU: ["Qffffff", "GyrX,GyrY,GyrZ,AccX,AccY,AccZ"],
    SHOW: [showFormat, showNames],
  });
  const startUs = flight.startBootMs * 1000;
  const home = flight.path(0);
  const placement = {
    ORIGIN_LAT: home[0] * 1e7,
    ORIGIN_LNG: home[1] * 1e7,
    ORIGIN_AMSL: home[2] * 1000,
    ORIENTATION: 30,
  };
  const records: DataFlashRecord[] = [
    ["FMT", 128, 89, "FMT", "BBnNZ", "Type,Length,Name,Format,Columns"],
    ...formats.map(([name, [format, names]], type): DataFlashRecord => {
      return ["FMT", type + 1, 3 + sizeOf(format), name, format, `TimeUS,${names}`];
    }),
    ["PARM", startUs, "SYSID_THISMAV", flight.systemId],
    ...Object.entries(flight.showLayout ? placement : {}).map(([name, value]): DataFlashRecord => {
      return ["PARM", startUs, `SHOW_${name}`, Math.fround(value)];
    }),
    ["MODE", startUs, 127, 127, 2],
    ["MSG", startUs, "ArduCopter V4.6.2 (00000000)"],
    ["EV", startUs, 10],
    ["EV", startUs, 28],
  ];
  for (let ms = 0; ms <= flight.durationS * 1000; ms += 20) {
    const [us, timeS] = [startUs + ms * 1000, ms / 1000];
    if (ms % 40 === 0 && flight.showLayout) {
      const clockMs = ms - flight.showStartS * 1000;
      const scene = flight.showLayout === "scenes" ? [0, clockMs, 0, 0, 0] : [];
      const distances = flight.showLayout === "colors" ? [] : clockMs < 0 ? [0, 0] : [0.25, -0.5];
      records.push(["SHOW", us, clockMs, clockMs < 0 ? 2 : 4, ...scene, ...flight.color(timeS), ...distances]);
    }
    if (ms % 100 !== 0) continue;
    const [place, [volts, percent]] = [flight.path(timeS), flight.battery(timeS)];
    records.push(["ATT", us, 1, -2, 90], ["BAT", us, 0, volts, 9, timeS * 2.5, percent]);
    for (let index = 0; index < flight.fillers; index++) records.push(["IMU", us, 0, 0, 0, 0, 0, -9.75]);
    if (flight.startUnixMs === null) continue;
    const gpsMs = flight.startUnixMs + ms - GPS_EPOCH_UNIX_MS;
    if (ms % 200 === 0)
      records.push(["GPS", us, 0, 6, gpsMs % WEEK_MS, Math.floor(gpsMs / WEEK_MS), 20, 0.75, ...place, 1]);
    records.push(["POS", us, ...place, place[2] - home[2]]);
  }
  const endUs = startUs + flight.durationS * 1e6;
  return [...records, ["EV", endUs, 18], ["EV", endUs, 11]];
}

export function dataFlashBin(records = dataFlashRecords()): Buffer {
  const types = new Map<Value, [type: number, format: string]>([["FMT", [128, "BBnNZ"]]]);
  return Buffer.concat(
    records.map(([name, ...values]) => {
      if (name === "FMT") types.set(values[2], [Number(values[0]), String(values[3])]);
      const [type, format] = types.get(name) ?? [0, ""];
      return pack([0xa3, 0x95, type], format, values);
    }),
  );
}

export function dataFlashText(records = dataFlashRecords()): Buffer {
  return Buffer.from(records.map((record) => `${record.join(", ")}\n`).join(""));
}

const ULOG_TYPES: Record<string, string> = { B: "uint8_t", Q: "uint64_t", f: "float", d: "double" };
const TOPICS = {
  vehicle_global_position: ["ddf", "lat lon alt"],
  vehicle_gps_position: ["QdddBB", "time_utc_usec latitude_deg longitude_deg altitude_msl_m fix_type satellites_used"],
  battery_status: ["ffB", "voltage_v remaining warning"],
  vehicle_status: ["BBB", "arming_state nav_state failsafe"],
  vehicle_land_detected: ["B", "landed"],
  sensor_combined: ["ffffff", "a b c d e f"],
};

export function ulog(changes: Partial<LoggedFlight> = {}): Buffer {
  const flight = { ...FLIGHT, ...changes };
  const parts = [pack([...Buffer.from("ULog"), 0x01, 0x12, 0x35, 1], "Q", [flight.startBootMs * 1000])];
  const write = (letter: string, ...body: Buffer[]): void => {
    const size = body.reduce((sum, { length }) => sum + length, 0);
    parts.push(Buffer.from([size & 0xff, size >> 8, letter.charCodeAt(0)]), ...body);
  };
  const keyed = (key: string, value: number): Buffer => pack([key.length, ...Buffer.from(key)], "I", [value]);
  const topics = Object.keys(TOPICS);
  write("I", keyed("uint32_t ver_sw_release", 0x010f_00ff));
  for (const [topic, [format, names]] of Object.entries(TOPICS)) {
    const fields = names.split(" ").map((name, index) => `${ULOG_TYPES[format[index]]} ${name};`);
    write("F", Buffer.from(`${topic}:uint64_t timestamp;${fields.join("")}`));
  }
  write("P", keyed("int32_t MAV_SYS_ID", flight.systemId));
  for (const [id, topic] of topics.entries()) write("A", pack([0], "H", [id]), Buffer.from(topic));
  write("L", pack([0x34], "Q", [flight.startBootMs * 1000]), Buffer.from("Strong wind\t"));
  for (let ms = 0; ms <= flight.durationS * 1000; ms += 100) {
    const data = (topic: keyof typeof TOPICS, ...values: number[]): void =>
      write(
        "D",
        pack([topics.indexOf(topic), 0], `Q${TOPICS[topic][0]}`, [(flight.startBootMs + ms) * 1000, ...values]),
      );
    const [place, [volts, percent]] = [flight.path(ms / 1000), flight.battery(ms / 1000)];
    const isLast = ms + 100 > flight.durationS * 1000;
    data("battery_status", volts, percent / 100, 0);
    data("vehicle_status", isLast ? 1 : 2, 14, 0);
    data("vehicle_land_detected", Number(isLast));
    for (let index = 0; index < flight.fillers; index++) data("sensor_combined", 0, 0, 0, 0, 0, -9.75);
    if (flight.startUnixMs === null) continue;
    if (ms % 200 === 0) data("vehicle_gps_position", (flight.startUnixMs + ms) * 1000, ...place, 6, 20);
    data("vehicle_global_position", ...place);
  }
  return Buffer.concat(parts);
}
