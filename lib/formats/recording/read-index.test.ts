import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { useFolder } from "#kit/fixtures.ts";
import { endsInHeader, indexAt } from "./read-index.ts";
import { RecordingWriter } from "./recording-writer.ts";

const folder = await useFolder();

test("a copy that is cut anywhere in its header is known to hold nothing, and one that is cut later can be resumed", async () => {
  const [path, copy] = ["whole", "copy"].map((name) => join(folder, `${name}.mcap`));
  const writer = await RecordingWriter.create(path, { name: "Night", createdAtMs: 0 });
  const headerBytes = writer.body.sizeBytes;
  await writer.finish();
  const bytes = await readFile(path);
  expect(await endsInHeader(copy)).toBe(true);
  for (const length of [0, 7, 16, 40, headerBytes >> 1, headerBytes - 1, headerBytes, headerBytes + 5]) {
    await writeFile(copy, bytes.subarray(0, length));
    expect(await endsInHeader(copy), `${length} bytes`).toBe(length < headerBytes);
  }
  expect((await indexAt(copy)).unfinished.sizeBytes).toBe(headerBytes);
});
