import { z } from "zod";
import { Mutex } from "#core/time/mutex.ts";
import { type Binding, BindingService, OwnershipSchema } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import type { TokenStore } from "./token-store.ts";

const { getOwnership, unbind } = BindingService.method;
/** Short enough that the request to revoke is answered in time, even if state does not answer. */
const SHORT_TIMEOUT = { timeoutMs: 600 };
/** Only a signed-in actor has a UUID as its id. */
const tokenId = z.uuid();

/**
 * Releases the bindings of tokens that are gone, which would otherwise keep a show from playing. It looks at each list
 * of bindings that state publishes, and when the returned function is called.
 */
export function releaseRevokedBindings(
  bus: Bus,
  tokens: TokenStore,
  onRelease: (binding: Binding) => Promise<void>,
): () => Promise<void> {
  const mutex = new Mutex();
  const isRevoked = ({ maker }: Binding): boolean =>
    tokenId.safeParse(maker?.id).success && !tokens.list().some(({ id }) => id === maker?.id);
  const release = async (): Promise<void> => {
    const revoked = (await bus.request(getOwnership, {}, SHORT_TIMEOUT)).bindings.filter(isRevoked);
    await Promise.all(revoked.map(({ id }) => bus.request(unbind, { id }, SHORT_TIMEOUT).then(onRelease)));
  };
  // What fails is tried again with the next list.
  const check = (): Promise<void> => mutex.run(release).catch(() => {});
  bus.subscribeLatest(OwnershipSchema, ({ bindings }) => bindings.some(isRevoked) && check());
  return check;
}
