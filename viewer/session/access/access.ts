import { signal } from "@preact/signals";
import type { Claim, Command, Session } from "#contract/api/access-schemas.ts";
import type { WorkerStage } from "../link/worker-stage.ts";
import { type Need, obstacleTo } from "./needs.ts";
import { needsSignIn, reloadPage } from "./sign-out.ts";
import { accessStrings } from "./strings.ts";

/** Who is at this station, and what they may do just now. */
export class Access {
  /** Undefined until the gateway has said. */
  readonly user = signal<Session | undefined>();
  readonly command = signal<Command | undefined>();

  constructor(stage: WorkerStage) {
    stage.on("command", (command) => (this.command.value = command));
    // The cookie may have changed since, in another tab.
    stage.on("connection", (isOpen) => isOpen && void this.#identify(stage));
    stage.on("refused", () => void this.#identify(stage));
  }

  /** Why this station may not, in words; undefined if it may. A component that asks is redrawn when that changes. */
  whyNot(need: Need | undefined): string | undefined {
    const obstacle = need && obstacleTo(need, this.user.value, this.command.value);
    if (!obstacle) return undefined;
    const { barred } = accessStrings();
    return obstacle.kind === "role"
      ? barred[obstacle.role === "admin" ? "admin" : "operator"]
      : barred[obstacle.kind](obstacle.name);
  }

  isMine(claim: Claim | null | undefined): boolean {
    return !!claim && claim.actorId === this.user.value?.id;
  }

  async #identify(stage: WorkerStage): Promise<void> {
    try {
      this.user.value = await stage.getSession();
    } catch (error) {
      // Any other failure is an outage, which the console reports already.
      if (needsSignIn(error)) reloadPage({ wasRevoked: !!this.user.peek()?.requiresAuth });
    }
  }
}
