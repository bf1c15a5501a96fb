import type { Target } from "#runtime/network/udp-target.ts";
import { addressOf, isOwn, isUnicast } from "../network/addresses.ts";

/** Named like the system's errors, beside which they appear in a problem. */
export type TargetFault = "ENOTFOUND" | "ENOTUNICAST" | "ELOOP";

type Verdict = { address: string; fault?: undefined } | { fault: TargetFault };

/** Finds a target's address, and says if nothing may be sent there. Sending goes to this very address. */
export async function checkTarget({ host, port }: Target, ownPorts: readonly number[]): Promise<Verdict> {
  const address = await addressOf(host);
  if (address === undefined) return { fault: "ENOTFOUND" };
  if (!isUnicast(address)) return { fault: "ENOTUNICAST" };
  return ownPorts.includes(port) && isOwn(address) ? { fault: "ELOOP" } : { address };
}
