// All that is ever said to a Skybrush Server. It has no read-only role: any client can stop every motor, and one more
// field turns some reads into writes (SYS-TIME then sets its computer's clock). So whole bodies are listed, not types.

/** The only parts that vary are lists of drones' names and the credentials, and those are always plain strings. */
const BODIES = {
  authentication: () => ({ type: "AUTH-INF" }),
  signInByPassword: ([credentials]) => ({ type: "AUTH-REQ", method: "basic", data: credentials }),
  signInByToken: ([token]) => ({ type: "AUTH-REQ", method: "jwt", data: token }),
  time: () => ({ type: "SYS-TIME" }),
  showClock: () => ({ type: "CLK-INF", ids: ["show"] }),
  startSettings: () => ({ type: "SHOW-CFG" }),
  // Old and new servers both answer to this name.
  rtkStatus: () => ({ type: "X-RTK-STAT" }),
  preflight: (names) => ({ type: "UAV-PREFLT", ids: names }),
} satisfies Record<string, (texts: string[]) => object>;

export interface Request {
  kind: keyof typeof BODIES;
  /** Its answer names it in `refs`. */
  id: string;
  texts?: readonly string[];
}

/** Throws for a kind that is not listed. */
export function requestLine({ kind, id, texts = [] }: Request): string {
  if (!Object.hasOwn(BODIES, kind)) throw new Error(`${kind} is not a request that may be sent to a Skybrush Server.`);
  return `${JSON.stringify({ "$fw.version": "1.0", id, body: BODIES[kind](texts.map(String)) })}\n`;
}
