import { type ReadonlySignal, signal } from "@preact/signals";
import type { Claim, Command, Session } from "#contract/api/access-schemas.ts";
import { hasRole, type Policy } from "#contract/endpoints/define-endpoints.ts";
import { ENDPOINTS, type EndpointName } from "#contract/endpoints/table.ts";
import type { WorkerStage } from "../link/worker-stage.ts";
import { needsSignIn, reloadPage } from "./sign-out.ts";
import { accessStrings } from "./strings.ts";

/**
 * The endpoint that a control calls. What it touches is taken to be the loaded show's. Where the policy depends on the
 * request, as for another show or another's binding, the control overrides that part.
 */
export type Need = EndpointName | ({ endpoint: EndpointName; endsReview?: true } & Partial<Policy>);

/** They act on the live drones, though neither the hold nor an id range covers them. */
const ON_LIVE_DRONES: EndpointName[] = ["clearDrones", "unbind", "endRehearsal"];

/** Who is at this station, and what they may do just now. */
export class Access {
  /** Undefined until the gateway has said. */
  readonly user = signal<Session | undefined>();
  readonly command = signal<Command | undefined>();

  readonly #isReviewing: ReadonlySignal<boolean>;

  constructor(stage: WorkerStage, isReviewing: ReadonlySignal<boolean>) {
    this.#isReviewing = isReviewing;
    stage.on("command", (command) => (this.command.value = command));
    // The cookie may have changed since, in another tab.
    stage.on("connection", (isOpen) => isOpen && void this.#identify(stage));
    stage.on("refused", () => void this.#identify(stage));
  }

  /** Why this station may not, in words; undefined if it may. A component that asks is redrawn when that changes. */
  whyNot(need: Need | undefined): string | undefined {
    const user = need && this.user.value;
    // Until the user is known nothing is disabled: the gateway decides.
    if (!need || !user) return undefined;
    const { endpoint, endsReview, ...own }: Exclude<Need, string> =
      typeof need === "string" ? { endpoint: need } : need;
    const policy: Policy = { ...ENDPOINTS[endpoint], ...own };
    const { role, barredBy, touches } = policy;
    const { barred } = accessStrings();
    if (!hasRole(user, role)) return barred[role === "admin" ? "admin" : "operator"];
    const { hold, lock } = this.command.value ?? {};
    if (lock && barredBy === "lock") return barred.lock(lock.name);
    const isHeld = barredBy === "hold" || touches === "show" || touches === "rehearsal";
    if (isHeld && hold && !this.isMine(hold)) return barred.hold(hold.name);
    // This station cannot see what it would do.
    const actsOnStage = isHeld || touches === "drones" || ON_LIVE_DRONES.includes(endpoint);
    return actsOnStage && !endsReview && this.#isReviewing.value ? barred.review : undefined;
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
