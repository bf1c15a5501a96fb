import type { FastifyRequest } from "fastify";
import type { Role } from "#contract/api/access-schemas.ts";
import { ROLES } from "#contract/limits/api-enums.ts";
import type { Role as WireRole } from "#proto";

/** Whoever makes a request. */
export interface Actor {
  /** A token's id. Without sign-in, `local` or `local:<station id>`; for OSC, `osc:<address>`. */
  id: string;
  name: string;
  role: Role;
  /** The only drones that it may bind or drive, like `1,5-9`. Unset means all. */
  droneIds?: string | undefined;
}

/** An actor, and the way by which its request came. */
export interface Caller {
  actor: Actor;
  via: "http" | "osc";
  address: string;
}

/** Filled in by `guardRoutes`, before any handler runs. */
export const callers = new WeakMap<FastifyRequest, Caller>();

/** Throws in a route that is open to all. */
export function actorOf(request: FastifyRequest): Actor {
  const caller = callers.get(request);
  if (!caller) throw new TypeError(`${request.routeOptions.url} is open to all, and so has no actor.`);
  return caller.actor;
}

export function actorToWire({ id, name, role }: Actor): { id: string; name: string; role: WireRole } {
  return { id, name, role: ROLES.toWire(role) };
}
