import { randomUUID } from "node:crypto";
import { create } from "@bufbuild/protobuf";
import { z } from "zod";
import { hashSecret, makeSecret } from "#contract/access/secret.ts";
import type { TokenRequest } from "#contract/api/access-schemas.ts";
import { ROLES } from "#contract/limits/api-enums.ts";
import { FIRST_ADMIN } from "#contract/messages/built-in-names.ts";
import { controlMessages } from "#contract/messages/control.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { Mutex } from "#core/time/mutex.ts";
import { type Token, TokenSchema } from "#proto";
import { NO_DEADLINE } from "#runtime/bus/deadline.ts";
import { type DataFolder, ignoreRefusal, type StoredDocument } from "#runtime/storage/data-folder.ts";

/** All of them go to every gateway once a second. */
export const MAX_TOKENS = 500;
const FORMAT = 1;

const storedToken = z.object({
  id: z.string(),
  name: z.string(),
  role: z.enum(ROLES.all),
  droneIds: z.string(),
  createdAtMs: z.number(),
  sha256: z.string().regex(/^[0-9a-f]{64}$/),
  /** Whether SWARMSTAGE_ADMIN_TOKEN set it. */
  isGiven: z.boolean(),
});
type StoredToken = z.infer<typeof storedToken>;

/** The tokens, hashed. A change is on disk before it takes effect. */
export class TokenStore {
  readonly #file: StoredDocument<StoredToken[]>;
  readonly #mutex = new Mutex();
  #tokens: StoredToken[];
  /** The token that SWARMSTAGE_ADMIN_TOKEN sets. It cannot be revoked, since the next start would restore it. */
  #givenId: string | undefined;

  static async open(data: DataFolder): Promise<TokenStore> {
    return new TokenStore(await data.open("tokens.json", FORMAT, z.array(storedToken)));
  }

  constructor(file: StoredDocument<StoredToken[]>) {
    this.#file = file;
    this.#tokens = file.initial ?? [];
  }

  get hasAdmin(): boolean {
    return this.#tokens.some(isAdmin);
  }

  list(): Token[] {
    return this.#tokens.map(toWire);
  }

  create(request: TokenRequest, deadline = NO_DEADLINE): Promise<{ token: Token; secret: string }> {
    return this.#mutex.run(async () => {
      await deadline.confirm();
      const existing = named(this.#tokens, request.name);
      if (existing) {
        throw new RequestFailure(409, controlMessages.tokenNameTaken({ name: existing.name }), { field: "name" });
      }
      if (this.#tokens.length >= MAX_TOKENS) {
        throw new RequestFailure(409, controlMessages.tooManyTokens({ most: MAX_TOKENS }));
      }
      return this.#add(request);
    });
  }

  /** Resolves to the new token's secret, or to nothing if there is an admin already. */
  ensureAdmin(): Promise<string | undefined> {
    return this.#mutex.run(async () =>
      this.hasAdmin ? undefined : (await this.#add({ name: adminName(this.#tokens), role: "admin" })).secret,
    );
  }

  /**
   * Replaces the token that SWARMSTAGE_ADMIN_TOKEN set. It works even if storing fails, so an admin can always sign in.
   */
  adopt(secret: string): Promise<void> {
    return this.#mutex.run(async () => {
      const sha256 = hashSecret(secret).toString("hex");
      this.#givenId = this.#tokens.find((token) => token.sha256 === sha256 && token.isGiven)?.id;
      if (this.#givenId) return;
      const others = this.#tokens.filter((token) => !token.isGiven && token.sha256 !== sha256);
      const given = { ...newToken({ name: adminName(others), role: "admin" }, secret), isGiven: true };
      this.#givenId = given.id;
      this.#tokens = [given, ...others];
      await this.#file.save(this.#tokens).catch(ignoreRefusal);
    });
  }

  revoke(id: string, { keepAnAdmin }: { keepAnAdmin: boolean }, deadline = NO_DEADLINE): Promise<Token> {
    return this.#mutex.run(async () => {
      await deadline.confirm();
      const token = this.#tokens.find((candidate) => candidate.id === id);
      if (!token) throw new RequestFailure(404, controlMessages.noSuchToken());
      const others = this.#tokens.filter((other) => other !== token);
      if (keepAnAdmin && isAdmin(token) && !others.some(isAdmin)) {
        throw new RequestFailure(409, controlMessages.lastAdminToken({ name: token.name }));
      }
      if (id === this.#givenId) {
        throw new RequestFailure(409, controlMessages.tokenFromEnvironment({ name: token.name }));
      }
      await this.#store(others);
      return toWire(token);
    });
  }

  async #add(request: TokenRequest): Promise<{ token: Token; secret: string }> {
    const secret = makeSecret();
    const token = newToken(request, secret);
    await this.#store([...this.#tokens, token]);
    return { token: toWire(token), secret };
  }

  async #store(tokens: StoredToken[]): Promise<void> {
    await this.#file.save(tokens);
    this.#tokens = tokens;
  }
}

function newToken({ name, role, droneIds = "" }: TokenRequest, secret: string): StoredToken {
  const sha256 = hashSecret(secret).toString("hex");
  return { id: randomUUID(), name, role, droneIds, createdAtMs: Date.now(), sha256, isGiven: false };
}

function toWire({ id, name, role, droneIds, createdAtMs, sha256 }: StoredToken): Token {
  const hash = Buffer.from(sha256, "hex");
  return create(TokenSchema, { id, name, role: ROLES.toWire(role), droneIds, createdAtMs, hash });
}

function isAdmin({ role }: StoredToken): boolean {
  return role === "admin";
}

/** Names that read alike in the audit log count as one. */
function named(tokens: StoredToken[], name: string): StoredToken | undefined {
  const plain = (text: string): string => text.normalize("NFKC").toLowerCase().replace(/\s+/g, " ");
  return tokens.find((token) => plain(token.name) === plain(name));
}

/** Not plain `admin`, which people want for a token of their own. */
function adminName(tokens: StoredToken[]): string {
  let name = FIRST_ADMIN;
  for (let count = 2; named(tokens, name); count++) name = `${FIRST_ADMIN} ${count}`;
  return name;
}
