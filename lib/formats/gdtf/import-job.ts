import { createHash } from "node:crypto";
import { sizeText } from "#contract/limits/import-limits.ts";
import { RIG_LIMITS } from "#contract/limits/rig-file-limits.ts";
import { rigFileMessages as messages } from "#contract/messages/rig-files.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import type { Mesh, Meshes } from "#model/lighting/rig.ts";
import { ImportError } from "../files/import-error.ts";

const MOST_NOTES = 50;
const COUNTED = {
  fixtures: messages.rigFileFixtures,
  parts: messages.rigFileParts,
  pieces: messages.rigFilePieces,
  triangles: messages.rigFileTriangles,
  drawnTriangles: messages.rigFileTriangles,
  items: messages.rigFileItems,
};

/** The import as a whole is past a limit. Any other `ImportError` costs only the profile or the mesh that it is about. */
class JobLimitError extends ImportError {}

/** What one import has gathered, and how much of each limit it has used. */
export class ImportJob {
  readonly meshes: Meshes = new Map();
  readonly #filename: string;
  readonly #notes = new Map<string, CodedMessage>();
  readonly #used = { fixtures: 0, parts: 0, pieces: 0, triangles: 0, drawnTriangles: 0, items: 0, unpackedBytes: 0 };

  constructor(filename: string) {
    this.#filename = filename;
  }

  /** Call it before the work that it counts. */
  spend(limit: keyof typeof COUNTED | "unpackedBytes", amount = 1): void {
    const most = RIG_LIMITS[limit];
    this.#used[limit] += amount;
    if (this.#used[limit] <= most) return;
    const reason =
      limit === "unpackedBytes"
        ? messages.rigFileUnpacksTooLarge({ most: sizeText(most) })
        : messages.rigFileTooMany({ most, things: COUNTED[limit]() });
    throw new JobLimitError(this.#filename, reason, 413);
  }

  /** Returns its id. */
  addMesh(mesh: Mesh): string {
    const id = createHash("sha256").update(mesh.positions).update(mesh.indices).digest("hex").slice(0, 32);
    if (!this.meshes.has(id)) this.spend("triangles", mesh.indices.length / 3);
    this.meshes.set(id, mesh);
    return id;
  }

  note(note: CodedMessage): void {
    this.#notes.set(note.detail, note);
  }

  /** Each once. Those that count fixtures come first, so that a thousand broken meshes do not hide them. */
  get notes(): CodedMessage[] {
    const all = [...this.#notes.values()].sort((a, b) => Number("count" in b.params) - Number("count" in a.params));
    const count = all.length - MOST_NOTES;
    return count > 0 ? [...all.slice(0, MOST_NOTES), messages.rigNotesOmitted({ count })] : all;
  }
}

/** For a `catch` around one part of a file: why that part is lost. Throws again whatever ends the whole import. */
export function reasonOfLoss(error: unknown): CodedMessage {
  if (error instanceof ImportError && !(error instanceof JobLimitError)) return error.reason;
  throw error;
}
