// Map files and a tile server, for tests and benchmarks.
import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { PNG } from "pngjs";

const SHORT = 3;
const LONG = 4;
const DOUBLE = 12;

export interface TiffLayout {
  width: number;
  height: number;
  /** Four bytes a pixel either way: RGBA, or a float. */
  isHeights?: boolean;
  epsg: number;
  /** x = [0] · column + [1] · row + [2], and y likewise. */
  affine: number[];
}

/** A plain GeoTIFF up to its pixels, which follow row by row. */
export function geotiffHead({ width, height, isHeights, epsg, affine }: TiffLayout): Buffer {
  const [a, b, x, d, e, y] = affine;
  const head = Buffer.alloc(1024 + 8 * height);
  const keys = epsg === 4326 ? [1024, 0, 1, 2, 2048, 0, 1, epsg] : [1024, 0, 1, 1, 3072, 0, 1, epsg];
  const tags: [tag: number, type: number, values: number[]][] = [
    [256, LONG, [width]],
    [257, LONG, [height]],
    [258, SHORT, isHeights ? [32] : [8, 8, 8, 8]],
    [262, SHORT, [isHeights ? 1 : 2]],
    [273, LONG, Array.from({ length: height }, (_, row) => head.length + 4 * width * row)],
    [277, SHORT, [isHeights ? 1 : 4]],
    [278, LONG, [1]],
    [279, LONG, Array(height).fill(4 * width)],
    isHeights ? [339, SHORT, [3]] : [338, SHORT, [2]],
    [34_264, DOUBLE, [a, b, 0, x, d, e, 0, y, 0, 0, 0, 0, 0, 0, 0, 1]],
    [34_735, SHORT, [1, 1, 0, 2, ...keys]],
  ];
  head.write("II*\0\x08\0\0\0");
  head.writeUInt16LE(tags.length, 8);
  let free = 256;
  for (const [index, [tag, type, values]] of tags.entries()) {
    const Values = type === SHORT ? Uint16Array : type === LONG ? Uint32Array : Float64Array;
    const [bytes, at] = [Buffer.from(new Values(values).buffer), 10 + 12 * index];
    head.writeUInt16LE(tag, at);
    head.writeUInt16LE(type, at + 2);
    head.writeUInt32LE(values.length, at + 4);
    if (bytes.length <= 4) bytes.copy(head, at + 8);
    else {
      head.writeUInt32LE(free, at + 8);
      free += bytes.copy(head, free);
    }
  }
  return head;
}

/** The header and directory of a PMTiles file whose tiles follow, from 0/0/0 on, each of `tileBytes`. */
export function pmtilesHead(count: number, tileBytes: number, tileType = 2): Buffer {
  const varint = (value: number): number[] => (value < 128 ? [value] : [(value % 128) + 128, ...varint(value >>> 7)]);
  const column = (first: number, rest: number): number[] => [first, ...Array(count - 1).fill(rest)];
  const directory = [count, ...column(0, 1), ...column(1, 1), ...column(tileBytes, tileBytes), ...column(1, 0)];
  const root = Buffer.from(directory.flatMap(varint));
  const header = Buffer.alloc(127);
  header.write("PMTiles\x03");
  const spans = [127, root.length, 0, 0, 0, 0, 127 + root.length, count * tileBytes];
  for (const [index, value] of spans.entries()) header.writeBigUInt64LE(BigInt(value), 8 + 8 * index);
  header.set([1, 1, 1, tileType, 0, 5], 96);
  return Buffer.concat([header, root]);
}

export function plainTile(rgba: number[]): Buffer {
  const png = new PNG({ width: 4, height: 4 });
  png.data.fill(Buffer.from(rgba));
  return PNG.sync.write(png);
}

/** On loopback. `asked` has each request's path. */
export async function startTileServer(answer: (path: string, response: ServerResponse) => void) {
  const asked: string[] = [];
  const server = createServer(({ url = "" }, response) => {
    asked.push(url);
    answer(url, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = (): void => void server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, asked, stop };
}
