// A show as it was at one moment. Stations read it too, so nothing here may use Node.
import { z } from "zod";
import { slot } from "#contract/api/safety-schemas.ts";
import { sectionsIn } from "#model/curves/pack-block.ts";
import type { CurveShow } from "#model/curves/section-pack.ts";

export const storedCopy = z.object({
  motion: z.object({ turnDeg: z.number(), shiftCm: z.tuple([z.number(), z.number(), z.number()]) }),
  slots: z.array(slot),
  endsWithFlight: z.boolean().optional(),
  /** Its pyro and cameras, which only a bake reads: the lines of a staging file, gzipped, in base64. */
  staging: z.string().optional(),
  /** Of each track, the attachments with its blocks of sections. */
  tracks: z.array(z.array(z.string())),
});

/** All that decides where a plan has each aircraft. `Block` is a block of sections, or stands for one. */
export type PlanCopy<Block> = Omit<z.infer<typeof storedCopy>, "tracks"> & { tracks: Block[][] };

/** Its keys are views of the blocks. */
export function showOfCopy({ tracks, endsWithFlight }: PlanCopy<ArrayBuffer>, name: string): CurveShow {
  return {
    ...{ name, cues: [], endsWithFlight },
    tracks: tracks.map((blocks) => ({ name: "", sections: blocks.flatMap(sectionsIn) })),
  };
}
