// Makes Skybrush .skyc files, laid out as Skybrush VideoRenderer lays them out.
import { crc32, deflateRawSync } from "node:zlib";
import { OP, TICKS_PER_S } from "#formats/import/skyc/lights.ts";

export interface SkycDrone {
  name?: string;
  trajectory: object;
  lights?: object;
  /** Such as `yawControl`. */
  settings?: object;
}

/** Large shows repeat this many flights, each deflated once, which is what makes them quick to generate. */
const DISTINCT_FLIGHTS = 97;

/** A duration in a light program. */
export function ticks(seconds: number): number[] {
  const bytes = [];
  let rest = Math.round(seconds * TICKS_PER_S);
  for (; rest >= 0x80; rest >>>= 7) bytes.push((rest & 0x7f) | 0x80);
  return [...bytes, rest];
}

export function lightsOf(...instructions: Array<number | number[]>): object {
  return { version: 1, data: Buffer.from(instructions.flat()).toString("base64") };
}

/** `show` has the other members of `show.json`, and `assets` more entries. */
export function skycOf(drones: SkycDrone[], show: object = {}, assets: Record<string, Uint8Array> = {}): Buffer {
  const files = new Map<string, object>(Object.entries(assets));
  const listed = drones.map(({ name, trajectory, lights, settings }, index) => {
    const referTo = (file: string, content: object): object => {
      const path = `drones/Drone ${index + 1}/${file}`;
      files.set(path, content);
      return { $ref: `./${path}#` };
    };
    const references = {
      trajectory: referTo("trajectory.json", trajectory),
      lights: lights && referTo("lights.json", lights),
    };
    return { type: "generic", settings: { name, ...references, ...settings } };
  });
  return zipOf(files.set("show.json", { version: 1, swarm: { drones: listed }, ...show }));
}

/**
 * Every segment is cubic, and every colour change, by turns five cuts and five fades, moves all three channels.
 * The lights outlast the flights, as in real shows.
 */
export function generatedSkyc({ drones = 10, durationS = 600, segments = 300, colorChanges = 600 } = {}): Buffer {
  const flights = Array.from({ length: Math.min(drones, DISTINCT_FLIGHTS) }, (_, flight) => {
    const placeAt = (step: number): number[] =>
      [0, 1, 2].map((axis) => Math.round(60_000 + 50_000 * Math.sin(flight + axis + step / (9 + axis))) / 1000);
    const points = Array.from({ length: segments + 1 }, (_, step) => [
      (step * durationS) / segments,
      placeAt(step),
      step === 0 ? [] : [placeAt(step - 2 / 3), placeAt(step - 1 / 3)],
    ]);
    const changes = Array.from({ length: colorChanges }, (_, change) => [
      change % 10 < 5 ? OP.setColor : OP.fadeToColor,
      ...[1, 2, 3].map((channel) => Math.round(127.5 + 127.5 * Math.sin(flight + channel * 2 + change * 1.3))),
      ...ticks(durationS / colorChanges),
    ]);
    return { trajectory: { version: 1, points }, lights: lightsOf(...changes, OP.fadeToBlack, ticks(5), OP.end) };
  });
  return skycOf(
    Array.from({ length: drones }, (_, index) => ({ name: `Drone ${index + 1}`, ...flights[index % flights.length] })),
    { meta: { title: `${drones} drones` } },
  );
}

/** By hand, since the ZIP libraries either deflate every entry anew or stop at 65,535 entries. */
function zipOf(files: Map<string, object>): Buffer {
  const deflated = new Map<object, { data: Buffer; facts: Buffer }>();
  const body: Buffer[] = [];
  const directory: Buffer[] = [];
  let offset = 0;
  for (const [path, content] of files) {
    const { data, facts } = deflated.get(content) ?? deflate(content);
    deflated.set(content, { data, facts });
    const name = Buffer.from(path);
    const shared = Buffer.concat([facts, fields([2, name.length], [2, 0])]);
    body.push(fields([4, 0x04034b50]), shared, name, data);
    directory.push(fields([4, 0x02014b50], [2, 45]), shared, fields([10, 0], [4, offset]), name);
    offset += 4 + shared.length + name.length + data.length;
  }
  const listing = Buffer.concat(directory);
  const end64 = fields([4, 0x06064b50], [8, 44], [2, 45], [2, 45], [8, 0], [8, files.size], [8, files.size]);
  const locator = fields([4, 0x07064b50], [4, 0], [8, offset + listing.length], [4, 1]);
  const end = fields([4, 0x06054b50], [4, 0], [4, 0xffffffff], [4, 0xffffffff], [4, 0xffffffff], [2, 0]);
  return Buffer.concat([...body, listing, end64, fields([8, listing.length], [8, offset]), locator, end]);
}

/** `facts` are the fields that an entry's two headers share: version, UTF-8 flag, method, date, checksum and sizes. */
function deflate(content: object): { data: Buffer; facts: Buffer } {
  const bytes = content instanceof Uint8Array ? content : Buffer.from(JSON.stringify(content));
  const data = deflateRawSync(bytes);
  const facts = fields(
    [2, 20],
    [2, 0x800],
    [2, 8],
    [4, 0x210000],
    [4, crc32(bytes)],
    [4, data.length],
    [4, bytes.length],
  );
  return { data, facts };
}

/** Little-endian. */
function fields(...list: Array<[bytes: number, value: number]>): Buffer {
  const buffer = Buffer.allocUnsafe(list.reduce((sum, [bytes]) => sum + bytes, 0)).fill(0);
  let at = 0;
  for (const [bytes, value] of list) {
    buffer.writeUIntLE(value, at, Math.min(bytes, 6));
    at += bytes;
  }
  return buffer;
}
