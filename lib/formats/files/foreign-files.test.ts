import { expect, test } from "vitest";
import { foreignFile, foreignFiles } from "./foreign-files.ts";
import { memoryFileSet } from "./open-file-set.ts";

const TABLE = Buffer.from("无人机,时间,x,y,z\r\n一号,0,1.5,2,3\r\n", "utf16le");

test.each([
  ["utf-16le", TABLE],
  ["utf-16be", Buffer.from(TABLE).swap16()],
])("text in %s without a byte-order mark is named, alone or among others", async (encoding, bytes) => {
  const named = { code: "foreignUtf16", params: { encoding } };
  expect(foreignFile(bytes)).toMatchObject(named);
  expect(await foreignFiles((await memoryFileSet({ "1.csv": bytes, "2.csv": bytes })).entries)).toMatchObject(named);
});

test("the encoding is not blamed if it was marked or given, or if the file is binary", () => {
  expect(foreignFile(Buffer.concat([Buffer.of(0xff, 0xfe), TABLE]))).toBeUndefined();
  expect(foreignFile(TABLE, [], "utf-16le")).toBeUndefined();
  expect(foreignFile(Buffer.concat([TABLE, Buffer.alloc(4)]))).toBeUndefined();
});
