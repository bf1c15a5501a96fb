// What JetStream holds of a folder. See docs/reference/standbys.md.
import { createHash } from "node:crypto";
import { z } from "zod";
import { isReplicated } from "./folder-scan.ts";

/** A run of a file's bytes: in the object store, or here in base64 if it is small. */
const piece = z.intersection(
  z.object({ bytes: z.int().positive(), sha256: z.string() }),
  z.union([z.object({ object: z.string() }), z.object({ data: z.string() })]),
);
export type Piece = z.infer<typeof piece>;

/** The file at `path` keeps its first `kept` pieces and gains these. Without `file`, it is removed. */
const change = z.object({
  path: z.string().refine(isReplicated, "is not a path in the folder"),
  file: z
    .object({ version: z.string(), mode: z.int().min(0).max(0o777), kept: z.int().min(0), pieces: z.array(piece) })
    .optional(),
});
export type Change = z.infer<typeof change>;
export const changeList = z.array(change);

export const head = z.object({
  format: z.literal(1),
  /** Shared by the folders that are copies of one another. */
  lineage: z.string(),
  /** New whenever a folder is copied into JetStream afresh. Another copy of that folder may have had more. */
  seed: z.string(),
  generation: z.number(),
  /** Tells a run its own heads. */
  writer: z.string(),
  /** The mark of the folder that it was written from. */
  folder: z.string(),
  /** Rises with every head of a lineage. */
  sequence: z.int(),
  /** The first copy of the folder is under way, so files are missing. */
  isSeeding: z.boolean(),
  /** Earlier changes. Each page is the JSON of a list of them. The folder is these, and then `changes`. */
  pages: z.array(z.array(piece)),
  changes: changeList,
});
export type Head = z.infer<typeof head>;

export interface StoredFile {
  /** New with every change of the file. */
  version: string;
  mode: number;
  pieces: readonly Piece[];
}

/** By path within the folder, with `/` on every system. */
export type Listing = Map<string, StoredFile>;

export function applyChanges(listing: Listing, changes: readonly Change[]): Listing {
  for (const { path, file } of changes) {
    if (!file) {
      listing.delete(path);
      continue;
    }
    const kept = listing.get(path)?.pieces.slice(0, file.kept) ?? [];
    if (kept.length < file.kept) throw new Error(`JetStream lacks the beginning of ${path}`);
    listing.set(path, { version: file.version, mode: file.mode, pieces: kept.concat(file.pieces) });
  }
  return listing;
}

/** The changes that make this listing from nothing. */
export function changesOf(listing: Listing): Change[] {
  return Array.from(listing, ([path, file]) => ({ path, file: { ...file, kept: 0, pieces: [...file.pieces] } }));
}

export function bytesIn(pieces: readonly Piece[]): number {
  return pieces.reduce((sum, { bytes }) => sum + bytes, 0);
}

export function objectsIn(pieces: readonly Piece[]): string[] {
  return pieces.flatMap((each) => ("object" in each ? each.object : []));
}

/** How many pieces the two have in common at their beginning. */
export function commonPieces(some: readonly Piece[], others: readonly Piece[]): number {
  const first = some.findIndex(({ sha256 }, index) => sha256 !== others[index]?.sha256);
  return first < 0 ? some.length : first;
}

export function sha256Of(bytes: Uint8Array): string {
  return createHash("sha256").update(bytes).digest("base64url");
}
