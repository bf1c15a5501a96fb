/** The subprotocol that the gateway answers with, so that it never echoes the one that holds a token. */
const STREAM_PROTOCOL = "swarmstage";
const TOKEN_PROTOCOL = "bearer.";

/** A browser's WebSocket can set no header but its subprotocols, and those take few characters: hence hexadecimal. */
export function protocolsOfToken(token: string): string[] {
  const digits = Array.from(new TextEncoder().encode(token), (byte) => byte.toString(16).padStart(2, "0"));
  return [STREAM_PROTOCOL, TOKEN_PROTOCOL + digits.join("")];
}

export function tokenOfProtocols(header: string): string | undefined {
  const protocol = header.split(",").find((offered) => offered.trim().startsWith(TOKEN_PROTOCOL));
  const pairs = protocol?.trim().slice(TOKEN_PROTOCOL.length).match(/../g);
  return pairs ? new TextDecoder().decode(Uint8Array.from(pairs, (pair) => Number.parseInt(pair, 16))) : undefined;
}
