import { z } from "zod";
import { Mutex } from "#core/time/mutex.ts";
import { type Binding, BindingService, OwnershipSchema } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import type { TokenStore } from "./token-store.ts";

const { getOwnership, unbind } = BindingService.method;
/** The revocation is answered within its own time-out, whether or not state answers. */
const BRIEFLY = { timeoutMs: 600 };
/** Makers who did not sign in have ids of other shapes. */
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
    const revoked = (await bus.request(getOwnership, {}, BRIEFLY)).bindings.filter(isRevoked);
    await Promise.all(revoked.map(({ id }) => bus.request(unbind, { id }, BRIEFLY).then(onRelease)));
  };
  // What fails is tried again with the next list.
  const look = (): Promise<void> => mutex.run(release).catch(() => {});
  bus.subscribeLatest(OwnershipSchema, ({ bindings }) => bindings.some(isRevoked) && look());
  return look;
}
