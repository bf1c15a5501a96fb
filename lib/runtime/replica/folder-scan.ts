import type { BigIntStats } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { join, posix } from "node:path";
import { codeOf } from "#core/errors/caught.ts";
import { UNFINISHED_SUFFIX } from "../storage/atomic-file.ts";

export const RECORD_FOLDER = ".replica";
export const SET_ASIDE_FOLDER = "set-aside";
/** What belongs to one folder alone, is made again when it is missing, or is thrown away at each start. */
const LOCAL = new RegExp(
  `^(\\${RECORD_FOLDER}|${SET_ASIDE_FOLDER}|generation[^/]*|lost\\+found|review|dmx-scratch|assets/incoming)(/|$)`,
  "i",
);

export interface FileState {
  /** Differs once another file has taken the name. */
  identity: string;
  /** Differs after any change, unless that came within the same tick of the file system's clock. */
  stamp: string;
  bytes: number;
  mode: number;
}

/** By path within the folder. */
export type Scan = Map<string, FileState>;

/** False too for a path that could lead out of the folder on any system. */
export function isReplicated(path: string): boolean {
  const isPlain = (name: string): boolean => /^[^\\:\0]*[^\\:\0. ]$/.test(name) && !name.endsWith(UNFINISHED_SUFFIX);
  return !LOCAL.test(path) && path.split("/").every(isPlain);
}

/**
 * Files that depend on each other are one group, which is committed as it was at one instant: `shows/<id>` with all
 * that is in it, `recordings/<id>` with each of its extensions. A name at the top stands for all that is under it.
 */
export function groupOf(path: string): string {
  const [top, name] = path.split("/");
  return name === undefined ? top : `${top}/${name.replace(/(?<=.)\..*/, "")}`;
}

export async function scanGroup(folder: string, group: string): Promise<Scan> {
  if (!group.includes("/")) {
    const state = await stateOf(join(folder, group));
    return new Map(state && [[group, state]]);
  }
  const top = posix.dirname(group);
  const paths = (await namesIn(join(folder, top))).map((name) => `${top}/${name}`);
  const scan: Scan = new Map();
  for (const path of paths) if (path.startsWith(group) && groupOf(path) === group) await scanInto(scan, folder, path);
  return scan;
}

/** All that is at or under `path`; by default, the whole folder. */
export async function scanFolder(folder: string, path = ""): Promise<Scan> {
  const scan: Scan = new Map();
  await scanInto(scan, folder, path);
  return scan;
}

/** Unset unless it is a file. */
export async function stateOf(path: string): Promise<FileState | undefined> {
  const stats = await statsOf(path);
  return stats?.isFile() ? fileStateOf(stats) : undefined;
}

export function isSameScan(some: Scan, other: Scan): boolean {
  return some.size === other.size && [...some].every(([path, { stamp }]) => other.get(path)?.stamp === stamp);
}

export function unlessAbsent(error: unknown): undefined {
  if (!["ENOENT", "ENOTDIR"].includes(codeOf(error) ?? "")) throw error;
}

async function scanInto(scan: Scan, folder: string, path: string): Promise<void> {
  if (path !== "" && !isReplicated(path)) return;
  const stats = await statsOf(join(folder, path));
  if (stats?.isFile()) scan.set(path, fileStateOf(stats));
  if (!stats?.isDirectory()) return;
  for (const name of await namesIn(join(folder, path))) await scanInto(scan, folder, posix.join(path, name));
}

function fileStateOf({ ino, birthtimeNs, size, mtimeNs, mode }: BigIntStats): FileState {
  const identity = `${ino}.${birthtimeNs}`;
  // Windows gives 0o666 for any file, with which a standby on Linux would let every user write the tokens.
  const permissions = process.platform === "win32" ? 0o600 : Number(mode) & 0o777;
  return { identity, stamp: `${identity} ${size} ${mtimeNs} ${mode}`, bytes: Number(size), mode: permissions };
}

function statsOf(path: string): Promise<BigIntStats | undefined> {
  return stat(path, { bigint: true }).catch(unlessAbsent);
}

async function namesIn(path: string): Promise<string[]> {
  return (await readdir(path).catch(unlessAbsent)) ?? [];
}
