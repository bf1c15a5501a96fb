import { readFileSync } from "node:fs";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { expect, test } from "vitest";
import { fileMessages } from "#contract/messages/files.ts";
import { memoryFileSet } from "#formats/files/open-file-set.ts";
import { readGpsLog } from "#formats/gps-logs/read-gps-log.ts";
import { readShow } from "#formats/import/read-show.ts";
import { readSlotCsv } from "#formats/slots/slot-csv.ts";
import { utf8Chunks } from "./as-utf8.ts";
import { decodeText } from "./decode-text.ts";

const bytesOf = (text: string): Buffer => Buffer.from(text, "latin1");
const TEXT = "drone,x\n甲,1\n";
const ROWS = "a,1\n".repeat(100_000);

test.each<[string, Buffer, string, string?]>([
  ["UTF-8", Buffer.from(TEXT), TEXT],
  ["UTF-8 with a mark", Buffer.from(`\ufeff${TEXT}`), TEXT],
  ["UTF-8 that ends in zeros", Buffer.from(`é,1\n${ROWS}c\0\0\0\0\0`), `é,1\n${ROWS}c\0\0\0\0\0`],
  ["UTF-16 with a mark", Buffer.from(`\ufeff${TEXT}`, "utf16le"), TEXT],
  ["big-endian UTF-16 with a mark", Buffer.from(`\ufeff${TEXT}`, "utf16le").swap16(), TEXT],
  ["UTF-16 without one", Buffer.from("time,x,y,z\n0,1,2,3\n", "utf16le"), "time,x,y,z\n0,1,2,3\n", "utf-16le"],
  ["GBK", bytesOf("drone,x\n\xbc\xd7,1\n"), TEXT, "gb18030"],
  ["GBK far down a table", bytesOf(`${ROWS}\xc1\xec\xba\xbd,1\n`), `${ROWS}领航,1\n`, "gb18030"],
  [
    "GBK in every row",
    bytesOf("\xce\xde\xc8\xcb\xbb\xfa1,250,1.370\n".repeat(300)),
    "无人机1,250,1.370\n".repeat(300),
    "gb18030",
  ],
  ["UTF-8 whose letters straddle the chunks", Buffer.from(`a${"甲".repeat(50_000)}`), `a${"甲".repeat(50_000)}`],
  ["UTF-8 far down a table", Buffer.from(`${ROWS}é,1\n`), `${ROWS}é,1\n`],
])("%s is read whole and in chunks, and only a guess is warned of", async (_, bytes, text, guess) => {
  const guesses: string[] = [];
  const onGuess = (encoding: string): void => void guesses.push(encoding);
  const size = 4096;
  const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) =>
    bytes.subarray(at * size, (at + 1) * size),
  );
  expect(decodeText(bytes, { onGuess })).toBe(text);
  expect((await buffer(utf8Chunks(Readable.from(chunks), { onGuess }))).toString()).toBe(text);
  expect(guesses).toEqual(guess ? [guess, guess] : []);
});

test("each reader warns of a guess, and takes an encoding in its place", async () => {
  const guessed = expect.arrayContaining([fileMessages.encodingGuessed({ encoding: "gb18030" })]);
  const csv = readFileSync(new URL("../../../test/fixtures/faults/cp1252.csv", import.meta.url));
  const show = async (encoding?: string) => readShow(await memoryFileSet({ "a.csv": csv }, undefined, encoding));
  expect(await show()).toMatchObject({ warnings: guessed });
  expect((await show("windows-1251")).names[0]).toBe("GrцЯe");
  expect((await show("windows-1252")).names).toEqual(["Größe", "B"]);
  expect((await show("windows-1252")).warnings.map(({ code }) => code)).not.toContain("encodingGuessed");

  const gpx = bytesOf('<gpx><rte><name>M\xfcller</name><rtept lat="1" lon="2"/><rtept lat="1" lon="3"/></rte></gpx>');
  expect(await readGpsLog(gpx)).toMatchObject({ warnings: guessed });
  expect(await readGpsLog(gpx, { encoding: "cp1251" })).toMatchObject({ name: "Mьller", warnings: [] });

  const slots = bytesOf("slot,aircraft,pilot\n0,5,M\xfcller\n");
  expect(readSlotCsv(slots, Uint16Array.of(0)).warnings).toEqual(guessed);
  expect(readSlotCsv(slots, Uint16Array.of(0), "cp1252").warnings).toEqual([]);
});
