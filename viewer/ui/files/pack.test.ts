import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { memoryFileSet } from "#formats/files/open-file-set.ts";
import { nameOf } from "./chosen-files.ts";
import { canPack, PACK_LIMITS, pack } from "./pack.ts";

const chosen = (path: string, text = "") => ({ path, file: new File([text], path.split("/").at(-1) ?? "") });
const { signal } = new AbortController();

test("several files become a ZIP that keeps their folders and names, and one goes as it is", async () => {
  const files = [chosen("春节/无人机 1.csv", "0,1,2,3"), chosen("春节/empty.csv")];
  const shares: number[] = [];
  const zip = await pack(files, signal, (share) => shares.push(share));
  const entries = Object.entries(unzipSync(new Uint8Array(await zip.arrayBuffer())));
  expect(entries.map(([path, bytes]) => [path, strFromU8(bytes)])).toEqual([
    ["春节/无人机 1.csv", "0,1,2,3"],
    ["春节/empty.csv", ""],
  ]);
  // Our reader verifies the checksum.
  const [, drone] = (await memoryFileSet({ "a.zip": new Uint8Array(await zip.arrayBuffer()) })).entries;
  expect(strFromU8(await drone.read())).toBe("0,1,2,3");
  expect(shares).toEqual([0.5, 1]);
  expect(await pack([files[0]], signal, () => {})).toBe(files[0].file);
});

test("packing can be cancelled, and has a limit on the number of files", async () => {
  const cancel = new AbortController();
  await expect(pack([chosen("a"), chosen("b")], cancel.signal, () => cancel.abort())).rejects.toThrow(/abort/);
  expect(canPack(Array(PACK_LIMITS.files).fill(chosen("a")))).toBe(true);
  expect(canPack(Array(PACK_LIMITS.files + 1).fill(chosen("a")))).toBe(false);
});

test("files are named for their folder, if they share one", () => {
  expect(nameOf([chosen("Gala/1.csv"), chosen("Gala/more/2.csv")])).toBe("Gala");
  expect(nameOf([chosen("Gala/1.csv"), chosen("Gala 2/2.csv")])).toBe("1.csv");
  expect(nameOf([chosen("Downloads/Gala.skyc")])).toBe("Gala.skyc");
});
