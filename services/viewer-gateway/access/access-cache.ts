import { hashSecret } from "#contract/access/secret.ts";
import { ROLES } from "#contract/limits/api-enums.ts";
import type { Access, Command } from "#proto";
import type { Actor } from "./actor.ts";

/** The latest tokens, hold and lock from control. The gateway enforces them even while control is down. */
export class AccessCache {
  readonly #ask: () => Promise<Access>;
  readonly #listeners: Array<() => void> = [];
  #access: Access | undefined;
  #actorsByHash = new Map<string, Actor>();
  #asking: Promise<void> = Promise.resolve();
  #nextAsking: Promise<void> | undefined;

  constructor(ask: () => Promise<Access>) {
    this.#ask = ask;
  }

  /** Control has not been heard yet. */
  get isEmpty(): boolean {
    return this.#access === undefined;
  }

  get command(): Command | undefined {
    return this.#access?.command;
  }

  /** Takes a message or an answer of control's, unless it is older than what is cached. */
  take(access: Access): void {
    if (access.epoch === this.#access?.epoch && access.revision < this.#access.revision) return;
    this.#access = access;
    this.#actorsByHash = new Map();
    for (const { hash, id, name, role: wireRole, droneIds } of access.tokens) {
      const role = ROLES.fromWire(wireRole);
      // A newer version's role may allow less than any that this one knows, so its token is rejected.
      if (role === "unknown") continue;
      this.#actorsByHash.set(Buffer.from(hash).toString("hex"), { id, name, role, droneIds: droneIds || undefined });
    }
    for (const listener of this.#listeners) listener();
  }

  onTake(listener: () => void): void {
    this.#listeners.push(listener);
  }

  /** Resolves when the cache is as new as this call, or control has failed to answer. Callers share one request. */
  refresh(): Promise<void> {
    this.#nextAsking ??= this.#asking.then(() => {
      this.#nextAsking = undefined;
      this.#asking = this.#ask().then(
        (access) => this.take(access),
        () => {},
      );
      return this.#asking;
    });
    return this.#nextAsking;
  }

  /** Only hashes are compared, so timing reveals nothing of a secret. */
  find(secret: string): Actor | undefined {
    return this.#actorsByHash.get(hashSecret(secret).toString("hex"));
  }

  nameOfToken(id: string): string | undefined {
    return this.#access?.tokens.find((token) => token.id === id)?.name;
  }

  hasToken(id: string): boolean {
    return this.#access?.tokens.some((token) => token.id === id) ?? false;
  }
}
