import type { z } from "zod";
import { issueFailure } from "./validation-issues.ts";

/** Checks what came over the bus, where anyone's program may ask. Throws a 400 that names the field. */
export function parseRequest<Value>(schema: z.ZodType<Value>, data: unknown): Value {
  const result = schema.safeParse(data);
  if (result.success) return result.data;
  throw issueFailure(result.error.issues[0], data);
}
