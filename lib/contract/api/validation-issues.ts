import type { z } from "zod";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { hidePasswords } from "#core/text/passwords.ts";
import type { validationMessages } from "../messages/validation.ts";

const LONGEST_VALUE = 80;

type Issue = z.core.$ZodIssue;
type Classified = [code: keyof typeof validationMessages, params?: CodedMessage["params"]];

/** What zod found in `data`. The sentence gives the field, the value that it had, and what would do instead. */
export function issueMessage(issue: Issue, data: unknown, nameOfData = "The body"): CodedMessage {
  const field = fieldOf(issue);
  const value = issue.path.reduce<unknown>(
    (parent, key) => (parent ? Reflect.get(Object(parent), key) : undefined),
    data,
  );
  const [code, params] = classify(issue, value);
  const finding =
    issue.code === "unrecognized_keys"
      ? `has no field ${issue.keys.map(quote).join(", ")}. Check the spelling, or leave it out`
      : `is ${value === undefined ? "missing" : quote(hidePasswords(String(issue.path.at(-1)), value))}. ${issue.message.replace(/\.$/, "")}`;
  return { code, params: { field, ...params }, detail: `${field || nameOfData} ${finding}.` };
}

/** The 400 for an issue, with the field at fault. */
export function issueFailure(issue: Issue, data: unknown): RequestFailure {
  const field = fieldOf(issue.code === "unrecognized_keys" ? { path: [...issue.path, issue.keys[0]] } : issue);
  return new RequestFailure(400, issueMessage(issue, data), field ? { field } : {});
}

export function quote(value: unknown): string {
  const text = JSON.stringify(value, hidePasswords);
  return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text;
}

/** Like `fences[0].ceilingM`. */
function fieldOf({ path }: Pick<Issue, "path">): string {
  return path.map((key, at) => (typeof key === "number" ? `[${key}]` : `${at > 0 ? "." : ""}${String(key)}`)).join("");
}

function classify(issue: Issue, value: unknown): Classified {
  if (issue.code === "unrecognized_keys") return ["fieldUnknown", { keys: issue.keys.map(quote) }];
  // A field that was left out may be at fault by its default.
  if (issue.code === "custom" && issue.params?.code) return [issue.params.code];
  if (value === undefined) return ["fieldMissing"];
  switch (issue.code) {
    case "invalid_type":
      if (issue.expected === "int") return ["notWholeNumber"];
      return [issue.expected === "number" ? "notNumber" : "fieldInvalid"];
    case "invalid_value":
      return ["notAnOption", { options: issue.values.map(String) }];
    case "invalid_union":
      return "options" in issue && issue.options
        ? ["notAnOption", { options: issue.options.filter(Boolean).map(String) }]
        : ["fieldInvalid"];
    case "too_big": {
      const maximum = Number(issue.maximum);
      if (issue.origin === "string") return ["textTooLong", { most: maximum }];
      if (issue.origin === "array") return ["listTooLong", { most: maximum }];
      return [issue.inclusive ? "numberTooLarge" : "numberNotBelow", { maximum }];
    }
    case "too_small": {
      const minimum = Number(issue.minimum);
      if (issue.origin === "string") return ["fieldMissing"];
      if (issue.origin === "array") return ["listTooShort", { least: minimum }];
      return [issue.inclusive ? "numberTooSmall" : "numberNotAbove", { minimum }];
    }
    default:
      return ["fieldInvalid"];
  }
}
