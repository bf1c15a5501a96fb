import type { z } from "zod";

const LONGEST_VALUE = 80;

/** One sentence on what zod found: the field, the value that it was given, and what would do instead. */
export function describeIssue(issue: z.core.$ZodIssue, data: unknown): string {
  const field = issue.path.map((key) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`)).join("");
  const name = field.replace(/^\./, "") || "The body";
  if (issue.code === "unrecognized_keys") {
    return `${name} has no field ${issue.keys.map(quote).join(", ")}. Check the spelling, or leave it out.`;
  }
  const value = issue.path.reduce<unknown>(
    (parent, key) => (parent ? Reflect.get(Object(parent), key) : undefined),
    data,
  );
  return `${name} is ${value === undefined ? "missing" : quote(value)}. ${issue.message.replace(/\.$/, "")}.`;
}

export function quote(value: unknown): string {
  const text = JSON.stringify(value);
  return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text;
}
