import { closeSync, openSync, readSync } from "node:fs";
import { fileMessages } from "#contract/messages/files.ts";
import { reasonOf } from "#core/errors/caught.ts";
import type { Entry } from "./file-set.ts";
import { checkFitsInMemory, ImportError } from "./import-error.ts";

const CHUNK_BYTES = 1 << 18;

/**
 * Random access to bytes. Reads are synchronous: imports run in a worker or a command of their own, and a trip through
 * the thread pool for each of 50,000 small files would cost more than reading them.
 */
export interface ByteSource {
  sizeBytes: number;
  /** Fewer bytes at the end. */
  readAt(position: number, length: number): Uint8Array;
}

export function memorySource(bytes: Uint8Array): ByteSource {
  return { sizeBytes: bytes.length, readAt: (position, length) => bytes.subarray(position, position + length) };
}

/** Holds the file open only while it reads, so a folder of any size needs one descriptor. */
export function fileSource(path: string, name: string, sizeBytes: number): ByteSource {
  return {
    sizeBytes,
    readAt(position, length) {
      const bytes = Buffer.allocUnsafe(Math.max(0, Math.min(length, sizeBytes - position)));
      let descriptor: number | undefined;
      let filled = 0;
      try {
        descriptor = openSync(path, "r");
        while (filled < bytes.length) {
          const count = readSync(descriptor, bytes, filled, bytes.length - filled, position + filled);
          if (count === 0) break;
          filled += count;
        }
      } catch (error) {
        throw unreadable(name, error);
      } finally {
        if (descriptor !== undefined) closeSync(descriptor);
      }
      return bytes.subarray(0, filled);
    },
  };
}

export function unreadable(entry: string, error: unknown): ImportError {
  const code = reasonOf(error);
  if (code === "ENOENT") return new ImportError(entry, fileMessages.fileNotFound());
  return new ImportError(entry, fileMessages.fileUnreadable({ reason: code }));
}

export function* chunksOf(source: ByteSource, start: number, end: number): Iterable<Uint8Array> {
  for (let at = start; at < end; at += CHUNK_BYTES) yield source.readAt(at, Math.min(CHUNK_BYTES, end - at));
}

/** An entry that is not compressed. */
export interface PlainEntry extends Entry {
  source: ByteSource;
}

export function plainEntry(name: string, source: ByteSource): PlainEntry {
  return {
    name,
    source,
    sizeBytes: source.sizeBytes,
    head: async (length) => source.readAt(0, length),
    async read() {
      checkFitsInMemory(name, source.sizeBytes);
      return source.readAt(0, source.sizeBytes);
    },
    async *stream() {
      yield* chunksOf(source, 0, source.sizeBytes);
    },
  };
}

/** Without a copy. */
export function bufferOf(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}
