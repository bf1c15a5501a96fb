import type { FastifySchemaCompiler } from "fastify";
import type { z } from "zod";
import { issueFailure } from "#contract/api/validation-issues.ts";

/** Checks each part of a request against its zod schema. The 400 names the field, its value and the remedy. */
export const validatorCompiler: FastifySchemaCompiler<z.ZodType> = ({ schema, httpPart }) => {
  return (given: unknown) => {
    const data = httpPart === "querystring" ? withoutBlanks(given) : given;
    const result = schema.safeParse(data);
    if (result.success) return { value: result.data };
    return { error: issueFailure(result.error.issues[0], data) };
  };
};

/** `?status=&limit=` is what an empty form sends, and asks for the defaults. */
function withoutBlanks(query: unknown): unknown {
  return Object.fromEntries(Object.entries(query ?? {}).filter(([, value]) => String(value).trim() !== ""));
}
