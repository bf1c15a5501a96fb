import { bearerOf } from "#contract/access/bearer.ts";
import type {
  AuditEntry,
  Command,
  CreatedToken,
  Session,
  TokenInfo,
  TokenRequest,
} from "#contract/api/access-schemas.ts";
import { SafetyApi } from "./safety-api.ts";

/** The part of `Api` that concerns people: who they are, who is in command, and what they did. */
export class AccessApi extends SafetyApi {
  /** Who the gateway takes this client for. 401 if it must sign in. */
  getSession(): Promise<Session> {
    return this.http.json("GET", "/session");
  }

  /** For the page: the gateway sets a cookie, which later requests, downloads and the stream carry. */
  signIn(token: string): Promise<Session> {
    return this.http.json("POST", "/session", { headers: { authorization: bearerOf(token) } });
  }

  async signOut(): Promise<void> {
    await this.http.send("DELETE", "/session");
  }

  getTokens(): Promise<{ tokens: TokenInfo[] }> {
    return this.http.json("GET", "/tokens");
  }

  createToken(request: TokenRequest): Promise<CreatedToken> {
    return this.http.json("POST", "/tokens", { body: request });
  }

  deleteToken(id: string): Promise<TokenInfo> {
    return this.http.json("DELETE", `/tokens/${encodeURIComponent(id)}`);
  }

  getHold(): Promise<Command> {
    return this.http.json("GET", "/hold");
  }

  /** 409 with the holder's name if someone else has it. */
  takeHold(options: { force?: boolean } = {}): Promise<Command> {
    return this.http.json("PUT", "/hold", { body: options });
  }

  askForHold(): Promise<Command> {
    return this.http.json("POST", "/hold/ask");
  }

  /** `to` is the `actorId` of someone who has asked. From one who has asked, it withdraws the request. */
  releaseHold(to?: string): Promise<Command> {
    return this.http.json("DELETE", "/hold", { query: { to } });
  }

  getLock(): Promise<Command> {
    return this.http.json("GET", "/lock");
  }

  lock(): Promise<Command> {
    return this.http.json("PUT", "/lock");
  }

  unlock(): Promise<Command> {
    return this.http.json("DELETE", "/lock");
  }

  /** The newest first. `before` is an entry's `number`. */
  getAudit(query: { limit?: number; before?: number } = {}): Promise<{ entries: AuditEntry[] }> {
    return this.http.json("GET", "/audit", { query });
  }
}
