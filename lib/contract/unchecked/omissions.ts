import { z } from "zod";
import type { omissionMessages } from "../messages/unchecked.ts";
import type { ReasonIn } from "./reasons.ts";

/** Something that bears on safety, and that a stored show or recording lacks. Its check cannot pass. */
export type Omission = ReasonIn<typeof omissionMessages>;

/** As it is stored. A code from a later version is kept, and still keeps the check from passing. */
export const storedOmission = z.object({ code: z.string(), params: z.record(z.string(), z.string()) });
export type StoredOmission = z.infer<typeof storedOmission>;
