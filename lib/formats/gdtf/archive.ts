import { sizeText } from "#contract/limits/import-limits.ts";
import { RIG_LIMITS } from "#contract/limits/rig-file-limits.ts";
import { located } from "#contract/messages/define-messages.ts";
import { rigFileMessages as messages } from "#contract/messages/rig-files.ts";
import { decodeText } from "#core/text/decode-text.ts";
import type { ByteSource } from "../files/byte-source.ts";
import { tidied } from "../files/entry-names.ts";
import type { Entry } from "../files/file-set.ts";
import { ImportError } from "../files/import-error.ts";
import { listZip, startsLikeZip, ZIP_HEAD_BYTES } from "../files/zip-directory.ts";
import { type ImportJob, reasonOfLoss } from "./import-job.ts";
import { readXmlTree, type XmlElement } from "./xml-tree.ts";

/** Writers on Windows and macOS do not keep to one letter case, slash, space or form of accents. */
const keyOf = (name: string): string => name.trim().replaceAll("\\", "/").normalize("NFKC").toLowerCase();

/** The ZIP of an MVR or a GDTF file. Only what is asked for is unpacked. */
export class Archive {
  readonly name: string;
  readonly job: ImportJob;
  readonly #entries: Map<string, Entry>;

  static async open(name: string, source: ByteSource, job: ImportJob): Promise<Archive> {
    checkSize(name, source.sizeBytes, RIG_LIMITS.fileBytes);
    if (!startsLikeZip(source.readAt(0, ZIP_HEAD_BYTES))) throw new ImportError(name, messages.rigFileUnknown());
    const entries = await listZip(name, source);
    if (entries.length > RIG_LIMITS.entries) {
      const things = messages.rigFileEntries();
      throw new ImportError(name, messages.rigFileTooMany({ most: RIG_LIMITS.entries, things }), 413);
    }
    return new Archive(name, tidied(entries), job);
  }

  private constructor(name: string, entries: Entry[], job: ImportJob) {
    this.name = name;
    this.job = job;
    // An exact name wins over one that differs in case, and that over one in another folder.
    const spellings = [(path: string) => keyOf(path.slice(path.lastIndexOf("/") + 1)), keyOf, String];
    this.#entries = new Map(spellings.flatMap((spell) => entries.map((entry) => [spell(entry.name), entry] as const)));
  }

  /** The first of these that it has. */
  find(...names: string[]): Entry | undefined {
    return names.map((name) => this.#entries.get(name) ?? this.#entries.get(keyOf(name))).find(Boolean);
  }

  async read(entry: Entry, mostBytes: number): Promise<Uint8Array> {
    checkSize(entry.name, entry.sizeBytes, mostBytes);
    this.job.spend("unpackedBytes", entry.sizeBytes);
    return entry.read();
  }

  async readXml(entry: Entry): Promise<XmlElement> {
    return readXmlTree(decodeText(await this.read(entry, RIG_LIMITS.xmlBytes)), entry.name);
  }

  /** Notes that a mesh of this archive is not drawn. */
  noteLostMesh(error: unknown): void {
    this.job.note(messages.rigMeshUnread({ reason: located(this.name, reasonOfLoss(error)) }));
  }
}

function checkSize(name: string, sizeBytes: number, mostBytes: number): void {
  if (sizeBytes > mostBytes) throw new ImportError(name, messages.rigFileTooLarge({ most: sizeText(mostBytes) }), 413);
}
