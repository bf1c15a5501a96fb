import { posix } from "node:path";

/** A height map's levels lie beside its picture under this name. */
export const HEIGHTS_PATH = "heights.bin";

/** Files by path. What was made on Windows or macOS may spell a name in another case than the file has. */
export class PathIndex<File> {
  readonly #exact: Map<string, File>;
  readonly #folded: Map<string, File>;

  constructor(files: [path: string, file: File][]) {
    this.#exact = new Map(files);
    this.#folded = new Map(files.map(([path, file]) => [fold(path), file]));
  }

  get(path: string): File | undefined {
    return this.#exact.get(path) ?? this.#folded.get(fold(path));
  }
}

/** The path that `uri` means in the file at `fromPath`. Unset if it leads out of the asset. */
export function resolveUri(fromPath: string, uri: string): string | undefined {
  const relative = decoded(uri.split(/[?#]/)[0]).replaceAll("\\", "/");
  if (/^([a-z][a-z\d+.-]*:|\/)/i.test(relative.trim())) return undefined;
  const path = posix.join(posix.dirname(fromPath), relative);
  return path.split("/")[0] === ".." ? undefined : path;
}

function decoded(uri: string): string {
  try {
    return decodeURIComponent(uri);
  } catch {
    return uri;
  }
}

function fold(path: string): string {
  return path.normalize().toLowerCase();
}
