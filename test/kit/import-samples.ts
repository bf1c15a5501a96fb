// Small files of the binary show formats, written by hand.

/** From records of x, y, z in centimetres and red, green, blue. */
export function pathFile(...records: number[][]): Buffer {
  return Buffer.from(Int16Array.from(records.flat()).buffer);
}

export function path3File(
  sections: Array<{ kind: number; rateHz: number; body: Uint8Array }>,
  { unitMm = 10, padding = 0 } = {},
): Buffer {
  const header = Buffer.alloc(14 + padding);
  header.set([...Buffer.from("DP"), 3, header.length]);
  header.writeUInt16LE(unitMm, 10);
  header.set([sections.length, 8 + padding], 12);
  const table = sections.map(({ kind, rateHz, body }) => {
    const row = Buffer.alloc(8 + padding);
    row[0] = kind;
    row.writeUInt16LE(rateHz * 1000, 2);
    row.writeUInt32LE(body.length, 4);
    return row;
  });
  return Buffer.concat([header, ...table, ...sections.map(({ body }) => body)]);
}

/** A Drotek dance. Records are a time and then the fields. */
export function danceOf(version: number, positions: number[][], colors: number[][] = [], scale = 1): number[] {
  const big = (value: number, bytes: number) =>
    Array.from({ length: bytes }, (_, i) => (value >> (8 * (bytes - 1 - i))) & 255);
  const bodyOf = (records: number[][], fieldBytes: number) =>
    records.flatMap(([time, ...fields]) => [
      ...big(time, version === 1 ? 4 : 2),
      ...fields.flatMap((field) => big(field, fieldBytes)),
    ]);
  const bodies = [bodyOf(positions, 2), bodyOf(colors, 1)];
  const extra = [[], [], [scale, 0], [scale, 0, 0, 0]][version - 1];
  let at = 7 + extra.length + bodies.length * 9;
  const table = bodies.flatMap((body, kind) => {
    at += body.length;
    return [kind, ...big(at - body.length, 4), ...big(at - 1, 4)];
  });
  return [0xaa, 0x44 + 0x11 * version, ...big(at, 4), bodies.length, ...extra, ...table, ...bodies.flat()];
}

export function drotekFile(...dances: unknown[]): string {
  return JSON.stringify({ metadata: {}, show: { families: dances.map((dance) => ({ drones: [{ dance }], x: 999 })) } });
}
