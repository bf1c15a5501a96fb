import { z } from "zod";
import type { IMPORT_REASONS } from "./import-reasons.ts";
import type { RECORDING_REASONS } from "./recording-reasons.ts";
import type { ReasonIn } from "./wording.ts";

/** Something that bears on safety, and that a stored show or recording lacks. Its check cannot pass. */
export type Omission = ReasonIn<typeof IMPORT_REASONS & typeof RECORDING_REASONS>;

/** As it is stored. A code from a later version is kept, and still keeps the check from passing. */
export const storedOmission = z.object({ code: z.string(), params: z.record(z.string(), z.string()) });
export type StoredOmission = z.infer<typeof storedOmission>;
