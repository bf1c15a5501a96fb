import { createHash } from "node:crypto";
import { mkdtemp, readdir, readFile, rm, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, sep } from "node:path";
import { onTestFinished } from "vitest";

/** An empty folder, which is removed when the running test ends. */
export async function testFolder(): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), "swarmstage-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  return folder;
}

/** The mode, size and hash of each file in a service's folder, but for those that are the folder's own. */
export async function contentOf(folder: string): Promise<Record<string, string>> {
  const content: Record<string, string> = {};
  const paths = (await readdir(folder, { recursive: true })).map((path) => path.replaceAll(sep, "/"));
  for (const path of paths.filter((each) => !/^(\.replica|set-aside|generation|review)/.test(each)).sort()) {
    const stats = await stat(join(folder, path));
    if (!stats.isFile()) continue;
    const bytes = await readFile(join(folder, path));
    content[path] = `${stats.mode.toString(8)} ${bytes.length} ${createHash("sha1").update(bytes).digest("hex")}`;
  }
  return content;
}
