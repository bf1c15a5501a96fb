import type { Command, Role, Session } from "#contract/api/access-schemas.ts";
import type { Binding } from "#contract/api/binding-schemas.ts";
import { ROLES } from "#contract/limits/enums.ts";

/** The kinds of thing that a control can do: the least role for each, and what else can stand in its way. */
const NEEDS = {
  operator: { role: "operator" },
  admin: { role: "admin" },
  transport: { role: "operator", claims: ["hold"] },
  edit: { role: "operator", claims: ["lock"] },
  editLoaded: { role: "operator", claims: ["lock", "hold"] },
  settings: { role: "admin", claims: ["lock"] },
} as const satisfies Record<string, Rule>;

interface Rule {
  role: Role;
  claims?: Array<"hold" | "lock">;
}

export type Need = keyof typeof NEEDS;

export type Obstacle = { kind: "role"; role: Role } | { kind: "hold" | "lock"; name: string };

/** What the gateway would refuse for. What is not known yet stands in nobody's way: the gateway has the last word. */
export function obstacleTo(
  need: Need,
  session: Pick<Session, "id" | "role"> | undefined,
  command: Command | undefined,
): Obstacle | undefined {
  const { role, claims = [] }: Rule = NEEDS[need];
  if (!session) return undefined;
  if (ROLES.all.indexOf(session.role) < ROLES.all.indexOf(role)) return { kind: "role", role };
  const { hold, lock } = command ?? {};
  if (claims.includes("lock") && lock) return { kind: "lock", name: lock.name };
  if (claims.includes("hold") && hold && hold.actorId !== session.id) return { kind: "hold", name: hold.name };
  return undefined;
}

/** The transport's own binding has no maker, and releasing it stops the show. */
export function needToRelease({ backend, maker }: Binding, actorId: string | undefined): Need {
  if (maker) return maker.id === actorId ? "operator" : "admin";
  return backend === "sequencer" ? "transport" : "operator";
}
