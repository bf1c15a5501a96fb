import type * as wire from "#proto";
import type { Claim, Command } from "../api/access-schemas.ts";

export function commandFromWire(command: wire.Command | undefined): Command {
  const { hold, askers = [], lock } = command ?? {};
  return {
    hold: hold ? claimFromWire(hold) : null,
    askers: askers.map(claimFromWire),
    lock: lock ? claimFromWire(lock) : null,
  };
}

function claimFromWire({ actorId, name, sinceMs }: wire.Claim): Claim {
  return { actorId, name, since: new Date(sinceMs).toISOString() };
}
