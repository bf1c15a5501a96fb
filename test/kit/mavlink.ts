// Writes MAVLink by hand, sharing no code with the reader, so that a mistake in one cannot hide in the other.

export interface Header {
  /** 1 unless given, as is `component`. */
  system?: number;
  component?: number;
  sequence?: number;
  /** 2 unless given. */
  version?: 1 | 2;
  /** Appends 13 bytes in a signature's place. */
  signed?: boolean;
  /** The sender's own clock, for the positions that have one. 0 unless given. */
  bootMs?: number;
}

export interface Place {
  latitude: number;
  longitude: number;
  altitudeM: number;
  relativeAltitudeM?: number;
  headingDeg?: number;
}

/** The system and component that give this drone id on a port without an offset. */
export function droneHeader(id: number): { system: number; component: number } {
  return { system: id % 256, component: (id >> 8) + 1 };
}

/** Any message. As real senders do, v2 drops the payload's trailing zeros. */
export function mavlinkFrame(header: Header, messageId: number, seed: number, payload: Uint8Array): Buffer {
  const { system = 1, component = 1, sequence = 0, version = 2, signed = false } = header;
  let length = payload.length;
  while (version === 2 && length > 1 && payload[length - 1] === 0) length--;
  const head =
    version === 1
      ? [0xfe, length, sequence, system, component, messageId]
      : [0xfd, length, Number(signed), 0, sequence, system, component, messageId, messageId >> 8, messageId >> 16];
  const body = Buffer.concat([Buffer.from(head), payload.subarray(0, length)]);
  let crc = 0xffff;
  for (const byte of [...body.subarray(1), seed]) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? (crc >> 1) ^ 0x8408 : crc >> 1;
  }
  return Buffer.concat([body, Buffer.from([crc, crc >> 8]), Buffer.alloc(signed ? 13 : 0, 0xfd)]);
}

/** An armed ArduPilot quadrotor unless told otherwise. A ground station is `{ type: 6, autopilot: 8 }`. */
export function heartbeat(fields: Header & { type?: number; autopilot?: number; armed?: boolean } = {}): Buffer {
  const { type = 2, autopilot = 3, armed = true } = fields;
  return mavlinkFrame(fields, 0, 50, Buffer.from([0, 0, 0, 0, type, autopilot, armed ? 0x81 : 1, armed ? 4 : 3, 3]));
}

export function globalPosition(fields: Header & Place): Buffer {
  const payload = Buffer.alloc(28);
  payload.writeUInt32LE(fields.bootMs ?? 0);
  writePlace(payload, 4, fields);
  return mavlinkFrame(fields, 33, 104, payload);
}

export function gpsRaw(fields: Header & Place & { fix?: number; satellites?: number; accuracyM?: number }): Buffer {
  const payload = Buffer.alloc(fields.accuracyM === undefined ? 30 : 52);
  payload.writeBigUInt64LE(BigInt((fields.bootMs ?? 0) * 1000));
  if (fields.accuracyM !== undefined) payload.writeUInt32LE(Math.round(fields.accuracyM * 1000), 38);
  writeCoordinates(payload, 8, fields);
  payload.fill(0xff, 20, 28);
  payload.set([fields.fix ?? 3, fields.satellites ?? 12], 28);
  return mavlinkFrame(fields, 24, 24, payload);
}

export function localPosition(fields: Header & { northM: number; eastM: number; downM: number }): Buffer {
  const payload = timedFloats([fields.northM, fields.eastM, fields.downM]);
  payload.writeUInt32LE(fields.bootMs ?? 0);
  return mavlinkFrame(fields, 32, 185, payload);
}

export function attitude(fields: Header & { rollDeg?: number; pitchDeg?: number; yawDeg?: number }): Buffer {
  const { rollDeg = 0, pitchDeg = 0, yawDeg = 0 } = fields;
  return mavlinkFrame(fields, 30, 39, timedFloats([rollDeg, pitchDeg, yawDeg].map((deg) => (deg * Math.PI) / 180)));
}

/** What is left out is sent as unknown. */
export function sysStatus(fields: Header & { batteryPercent?: number; voltageV?: number }): Buffer {
  const payload = Buffer.alloc(31);
  payload.writeUInt16LE(fields.voltageV === undefined ? 0xffff : Math.round(fields.voltageV * 1000), 14);
  payload.writeInt8(fields.batteryPercent ?? -1, 30);
  return mavlinkFrame(fields, 1, 124, payload);
}

/** In DATA16, or with a `position` the compact form in DATA64. */
export function skybrushStatus(
  fields: Header & {
    rgb: [number, number, number];
    fix?: number;
    satellites?: number;
    position?: Place;
    showClockS?: number;
  },
): Buffer {
  const { rgb, fix = 6, satellites = 21, position } = fields;
  const payload = Buffer.alloc(position ? 66 : 18);
  payload.set([0x5b, position ? 48 : 14]);
  const data = payload.subarray(2);
  data.writeUInt16LE(((rgb[0] >> 3) << 11) | ((rgb[1] >> 2) << 5) | (rgb[2] >> 3), 4);
  if (fields.showClockS !== undefined) {
    // It has a start time, and waits for it or performs.
    data.set([0xc0, fields.showClockS < 0 ? 2 : 4], 6);
    data.writeInt16LE(fields.showClockS, 10);
  }
  data[8] = (satellites << 3) | fix;
  if (position) writePlace(data, 14, position);
  return position ? mavlinkFrame(fields, 171, 181, payload) : mavlinkFrame(fields, 169, 234, payload);
}

/** Up to 50 bytes. A longer text is several of these, with one `textId` other than 0. */
export function statusText(
  fields: Header & { text: string | Uint8Array; severity?: number; textId?: number; chunk?: number },
): Buffer {
  const payload = Buffer.alloc(fields.version === 1 ? 51 : 54);
  payload[0] = fields.severity ?? 6;
  payload.set(Buffer.from(fields.text), 1);
  if (fields.textId) payload.set([fields.textId, fields.textId >> 8, fields.chunk ?? 0], 51);
  return mavlinkFrame(fields, 253, 83, payload);
}

/** One record of a .tlog. */
export function tlogRecord(timeUs: number | bigint, frame: Uint8Array): Buffer {
  const stamp = Buffer.alloc(8);
  stamp.writeBigUInt64BE(BigInt(timeUs));
  return Buffer.concat([stamp, frame]);
}

function writeCoordinates(payload: Buffer, at: number, { latitude, longitude, altitudeM }: Place): void {
  payload.writeInt32LE(Math.round(latitude * 1e7), at);
  payload.writeInt32LE(Math.round(longitude * 1e7), at + 4);
  payload.writeInt32LE(Math.round(altitudeM * 1000), at + 8);
}

function writePlace(payload: Buffer, at: number, place: Place): void {
  writeCoordinates(payload, at, place);
  payload.writeInt32LE(Math.round((place.relativeAltitudeM ?? 0) * 1000), at + 12);
  payload.writeUInt16LE(place.headingDeg === undefined ? 0xffff : Math.round(place.headingDeg * 100), at + 22);
}

function timedFloats(values: number[]): Buffer {
  const payload = Buffer.alloc(28);
  for (const [index, value] of values.entries()) payload.writeFloatLE(value, 4 + 4 * index);
  return payload;
}
