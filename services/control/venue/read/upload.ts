import { basename } from "node:path/posix";
import { sizeText } from "#contract/limits/import-limits.ts";
import { assetMessages } from "#contract/messages/assets.ts";
import { someOf } from "#contract/messages/general.ts";
import type { CodedMessage, MessageParam } from "#core/errors/coded-message.ts";
import type { PlainEntry } from "#formats/files/byte-source.ts";
import { tidied } from "#formats/files/entry-names.ts";
import type { Entry } from "#formats/files/file-set.ts";
import { ImportError } from "#formats/files/import-error.ts";
import { isZip, listZip } from "#formats/files/zip-directory.ts";
import type { AssetFiles } from "../pack/asset-pack.ts";

/** Guards against ZIP bombs: the most compression that real scenery has, plus a fixed margin for small files. */
const MOST_INFLATION = 100;
const SPARE_BYTES = 64 * 2 ** 20;
const NAMES_SHOWN = 3;

/** What a reader makes of an upload. */
export interface ReadAsset {
  /** Of the main file. */
  path: string;
  files: AssetFiles;
  warnings: CodedMessage[];
}

/** An uploaded file, with the limit on its unpacked size. */
export class Upload {
  readonly file: PlainEntry;
  readonly mostBytes: number;

  constructor(file: PlainEntry, mostBytes: number) {
    this.file = file;
    this.mostBytes = Math.min(mostBytes, SPARE_BYTES + file.sizeBytes * MOST_INFLATION);
  }

  /** A ZIP's files, or else the file itself. */
  async entries(): Promise<Entry[]> {
    if (!(await isZip(this.file))) return [this.file];
    const entries = tidied(await listZip(this.file.name, this.file.source));
    if (entries.reduce((sum, { sizeBytes }) => sum + sizeBytes, 0) > this.mostBytes) throw this.tooLarge();
    return entries;
  }

  refusal(cause: CodedMessage, status?: number): ImportError {
    return new ImportError({ entry: this.file.name }, cause, status);
  }

  tooLarge(): ImportError {
    return this.refusal(assetMessages.assetUnpacksTooLarge({ most: sizeText(this.mostBytes) }), 413);
  }
}

/** For messages: `a.png, b.png, c.png and 4 more`. */
export function someNames(paths: string[]): MessageParam {
  const names = paths.map((path) => basename(path).slice(0, 80));
  return someOf(names, NAMES_SHOWN);
}
