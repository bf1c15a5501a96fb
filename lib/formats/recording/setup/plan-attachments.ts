// Writes and reads a plan's copy in a recording's attachments.
import { type Attachment, type AttachmentReader, hashOf, jsonAttachment, packedAttachment } from "../attachments.ts";
import { type PlanCopy, storedCopy } from "./plan-copy.ts";

export function keysAttachment(block: ArrayBuffer): Promise<Attachment> {
  return packedAttachment("keys", new Uint8Array(block));
}

/** Equal copies get the same name. */
export function copyAttachment({ motion: { turnDeg, shiftCm }, ...copy }: PlanCopy<string>): Attachment {
  const { slots, endsWithFlight, staging, tracks } = copy;
  const stored = { motion: { turnDeg, shiftCm }, slots, endsWithFlight, staging, tracks };
  return jsonAttachment(`plans/${hashOf(JSON.stringify(stored))}.json`, stored);
}

export async function readPlanCopy(attachments: AttachmentReader, name: string): Promise<PlanCopy<ArrayBuffer>> {
  const copy = await attachments.json(name, storedCopy);
  const tracks: ArrayBuffer[][] = [];
  for (const names of copy.tracks) {
    const blocks: ArrayBuffer[] = [];
    for (const block of names) blocks.push(await attachments.unpacked(block));
    tracks.push(blocks);
  }
  return { ...copy, tracks };
}
