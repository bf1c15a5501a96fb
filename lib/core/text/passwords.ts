const HIDDEN = "(hidden)";

/** A replacer for `JSON.stringify`, for input that is quoted in a refusal or a log. It also hides `user:password@`. */
export function hidePasswords(key: string, value: unknown): unknown {
  if (/^pass(word)?$/i.test(key)) return HIDDEN;
  return typeof value === "string" ? value.replace(/^((?:\w+:\/\/)?[^\s:@/]+:)(?!\/\/)\S+@/, `$1${HIDDEN}@`) : value;
}
