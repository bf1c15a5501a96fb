// A show as it was at one moment, in a recording's attachments.
import { z } from "zod";
import { slot } from "#contract/api/safety-schemas.ts";
import { sectionsIn } from "#model/curves/pack-block.ts";
import type { CurveShow } from "#model/curves/section-pack.ts";
import { type Attachment, type AttachmentReader, hashOf, jsonAttachment, packedAttachment } from "../attachments.ts";

const storedCopy = z.object({
  motion: z.object({ turnDeg: z.number(), shiftCm: z.tuple([z.number(), z.number(), z.number()]) }),
  slots: z.array(slot),
  endsWithFlight: z.boolean().optional(),
  /** Of each track, the attachments with its blocks of sections. */
  tracks: z.array(z.array(z.string())),
});

/** All that decides where a plan has each aircraft. `Block` is a block of sections, or stands for one. */
export type PlanCopy<Block> = Omit<z.infer<typeof storedCopy>, "tracks"> & { tracks: Block[][] };

export function keysAttachment(block: ArrayBuffer): Promise<Attachment> {
  return packedAttachment("keys", new Uint8Array(block));
}

/** Equal copies get the same name. */
export function copyAttachment({ motion: { turnDeg, shiftCm }, ...copy }: PlanCopy<string>): Attachment {
  const { slots, endsWithFlight, tracks } = copy;
  const stored = { motion: { turnDeg, shiftCm }, slots, endsWithFlight, tracks };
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

/** Its keys are views of the blocks. */
export function showOfCopy({ tracks, endsWithFlight }: PlanCopy<ArrayBuffer>, name: string): CurveShow {
  return {
    ...{ name, cues: [], endsWithFlight },
    tracks: tracks.map((blocks) => ({ name: "", sections: blocks.flatMap(sectionsIn) })),
  };
}
