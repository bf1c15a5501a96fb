import { statSync } from "node:fs";
import { rigFileMessages as messages } from "#contract/messages/rig-files.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import type { Profile } from "#model/lighting/profile.ts";
import type { Meshes, Rig } from "#model/lighting/rig.ts";
import { type ByteSource, fileSource } from "../files/byte-source.ts";
import { ImportError } from "../files/import-error.ts";
import { Archive } from "../gdtf/archive.ts";
import { ImportJob } from "../gdtf/import-job.ts";
import { GDTF_DESCRIPTION, readGdtf } from "../gdtf/read-gdtf.ts";
import { readMvr } from "./read-mvr.ts";

/** `notes` name whatever was left out, or stays dark. */
export type RigFile = ({ kind: "mvr"; rig: Rig } | { kind: "gdtf"; profile: Profile }) & {
  meshes: Meshes;
  notes: CodedMessage[];
};

/** An MVR or a GDTF file, told apart by content. It blocks, so it belongs in a thread. Throws an `ImportError`. */
export async function readRigFile(path: string, filename: string): Promise<RigFile> {
  return readRigBytes(fileSource(path, filename, statSync(path).size), filename);
}

export async function readRigBytes(source: ByteSource, filename: string): Promise<RigFile> {
  const job = new ImportJob(filename);
  const archive = await Archive.open(filename, source, job);
  const scene = archive.find("GeneralSceneDescription.xml");
  if (scene) return { kind: "mvr", rig: await readMvr(archive, scene), meshes: job.meshes, notes: job.notes };
  if (!archive.find(GDTF_DESCRIPTION)) throw new ImportError(filename, messages.rigFileUnknown());
  const profile = await readGdtf(archive);
  if (profile.isStub) job.note(messages.rigProfileIsStub({ profile: profile.name }));
  return { kind: "gdtf", profile, meshes: job.meshes, notes: job.notes };
}
