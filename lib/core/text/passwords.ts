const HIDDEN = "(hidden)";

/** A replacer for `JSON.stringify`, for input that is quoted in a refusal or a log. It also hides `user:password@`, and a web address past its host. */
export function hidePasswords(key: string, value: unknown): unknown {
  if (/^pass(word)?$/i.test(key)) return HIDDEN;
  if (typeof value !== "string") return value;
  // A tile server's key may be anywhere after the host.
  if (/url$/i.test(key) || /[{B][zxy][}%]/i.test(value)) {
    const origin = /^\s*(https?:\/\/)(?:[^/?#]*@)?([^/?#]*)/i.exec(value);
    if (origin || /url$/i.test(key)) return origin ? `${origin[1]}${origin[2]}/${HIDDEN}` : HIDDEN;
  }
  return value.replace(/^((?:\w+:\/\/)?[^\s:@/]+:)(?!\/\/)\S+@/, `$1${HIDDEN}@`);
}
