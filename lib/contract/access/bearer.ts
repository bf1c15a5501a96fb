/** The `Authorization` header. A header holds bytes, one to a character, so the token goes as UTF-8, as curl sends it. */
export function bearerOf(token: string): string {
  return `Bearer ${Array.from(new TextEncoder().encode(token), (byte) => String.fromCharCode(byte)).join("")}`;
}

/** Bytes that are not UTF-8 are taken as Latin-1, which some clients send. */
export function tokenOfBearer(header: string): string | undefined {
  const sent = /^Bearer +(\S.*)$/i.exec(header)?.[1];
  if (!sent) return undefined;
  const text = new TextDecoder().decode(Uint8Array.from(sent, (character) => character.charCodeAt(0)));
  return text.includes("\uFFFD") ? sent : text;
}
