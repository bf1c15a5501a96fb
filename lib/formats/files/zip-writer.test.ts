import { buffer } from "node:stream/consumers";
import { crc32 } from "node:zlib";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { memorySource } from "./byte-source.ts";
import { listZip } from "./zip-directory.ts";
import { writeZip } from "./zip-writer.ts";
import { zlibCodec } from "./zlib-codec.ts";

async function* each(items) {
  yield* items;
}

test.each([
  ["deflated", zlibCodec],
  ["stored", { crc32 }],
])("whole, chunked and empty files, %s, are read back by a library and by us", async (_, codec) => {
  const texts = { "春节/whole.csv": "0,1,2,3\n".repeat(5000), "chunks.csv": `${"one,".repeat(9000)}two`, none: "" };
  const files = [
    { name: "春节/whole.csv", content: Buffer.from(texts["春节/whole.csv"]) },
    { name: "chunks.csv", content: each(["one,".repeat(9000), "", "two"].map((text) => Buffer.from(text))) },
    { name: "none", content: each([]) },
  ];
  const zip = await buffer(writeZip(each(files), codec));
  const theirs = Object.entries(unzipSync(zip)).map(([name, bytes]) => [name, Buffer.from(bytes).toString()]);
  expect(theirs).toEqual(Object.entries(texts));
  const entries = await listZip("a.zip", memorySource(zip));
  const ours = entries.map(async (entry) => [entry.name, Buffer.from(await entry.read()).toString()]);
  expect(await Promise.all(ours)).toEqual(theirs);
});

test("more files than 16 bits can count are listed through ZIP64", async () => {
  const files = Array.from({ length: 65_537 }, (_, index) => ({ name: `${index}`, content: Buffer.of(7) }));
  const zip = await buffer(writeZip(each(files), { crc32 }));
  expect(unzipSync(zip, { filter: ({ name }) => name === "65536" })).toEqual({ 65536: Uint8Array.of(7) });
  expect(await listZip("a.zip", memorySource(zip))).toHaveLength(files.length);
});

test("a file of over 4 GiB, and the one after it, are found through ZIP64", async () => {
  const zeros = new Uint8Array(2 ** 24);
  const files = [
    { name: "large", content: each(Array(257).fill(zeros)) },
    { name: "after", content: Buffer.from("end") },
  ];
  // Only what follows the zeros is kept, and they get no real checksum.
  let [sizeBytes, tail] = [0, Buffer.alloc(0)];
  for await (const chunk of writeZip(each(files), { crc32: (bytes) => (bytes === zeros ? 0 : crc32(bytes)) })) {
    sizeBytes += chunk.length;
    tail = chunk === zeros ? Buffer.alloc(2 ** 17) : Buffer.concat([tail, chunk]);
  }
  const readAt = (position, length) => tail.subarray(position - sizeBytes).subarray(0, length);
  const [large, after] = await listZip("a.zip", { sizeBytes, readAt });
  expect(large.sizeBytes).toBe(257 * zeros.length);
  expect(Buffer.from(await after.read()).toString()).toBe("end");
});
