import type { Role } from "#contract/api/access-schemas.ts";

export interface Rule {
  /** The least role. `anyone` needs no sign-in. */
  role: Role | "anyone";
  /** Refused while someone else holds the transport, or while the show is locked. */
  barredBy?: "hold" | "lock";
  /** What it changes. Where that is the loaded show's, the hold and the actor's id range bar it too. */
  touches?: "show" | "drones" | "rehearsal" | "recording";
  /** Left out of the audit log: it changes nothing that lasts. */
  isUnlogged?: true;
}

const ANYONE: Rule = { role: "anyone" };
const VIEWER: Rule = { role: "viewer" };
const OPERATOR: Rule = { role: "operator" };
const ADMIN: Rule = { role: "admin" };
const TRANSPORT: Rule = { role: "operator", barredBy: "hold" };
const EDIT: Rule = { role: "operator", barredBy: "lock" };
const SHOW_EDIT: Rule = { ...EDIT, touches: "show" };
const SIMULATION: Rule = { ...OPERATOR, touches: "rehearsal" };
const SETTING: Rule = { role: "admin", barredBy: "lock" };

/** Who may use each route below `/api/v1`. A GET that is not listed is for viewers. */
const POLICY: Record<string, Rule> = {
  "GET /openapi.json": ANYONE,
  "POST /session": VIEWER,
  "DELETE /session": VIEWER,

  "GET /tokens": ADMIN,
  "POST /tokens": ADMIN,
  "DELETE /tokens/:id": ADMIN,
  "GET /audit": OPERATOR,
  "PUT /hold": OPERATOR,
  "POST /hold/ask": OPERATOR,
  "DELETE /hold": OPERATOR,
  "PUT /lock": ADMIN,
  "DELETE /lock": ADMIN,

  "PATCH /config": SETTING,
  "PATCH /show-control": SETTING,
  "PUT /anchor": SETTING,
  "DELETE /anchor": SETTING,
  "POST /anchor/from-first-drone": SETTING,
  "POST /anchor/from-parked-fleet": SETTING,
  "DELETE /services/:name": SETTING,
  "PATCH /safety/limits": SETTING,
  "PATCH /comparison": SETTING,
  "PATCH /venue": SETTING,
  "POST /venue/assets": SETTING,
  "DELETE /venue/assets/:id": SETTING,
  "DELETE /drones": ADMIN,

  "PUT /transport": TRANSPORT,
  "PATCH /transport": TRANSPORT,
  "POST /transport/play": TRANSPORT,
  "POST /transport/pause": TRANSPORT,
  "POST /transport/stop": TRANSPORT,
  "POST /transport/seek": TRANSPORT,
  "POST /transport/nudge": TRANSPORT,
  "POST /transport/step": TRANSPORT,
  "POST /transport/cue": TRANSPORT,

  "PATCH /simulator": SIMULATION,
  "POST /simulator/failures": SIMULATION,
  "DELETE /simulator/failures/:id": SIMULATION,
  "POST /rehearsal": TRANSPORT,
  // As the release of its binding.
  "DELETE /rehearsal": OPERATOR,

  "POST /bindings": { ...OPERATOR, touches: "drones" },
  // The route itself asks whose binding it is, and minds the hold for a playback's or a rehearsal's.
  "DELETE /bindings/:id": OPERATOR,
  "POST /stations/:id/push": OPERATOR,
  "POST /recordings": OPERATOR,
  "POST /recordings/:id/stop": { ...OPERATOR, touches: "recording" },
  "POST /shows/:id/check": OPERATOR,
  "POST /shows/:id/drop-zone": OPERATOR,
  "DELETE /shows/:id/drop-zone": OPERATOR,
  "POST /routes/preview": { ...OPERATOR, isUnlogged: true },
  "POST /fences/read": { ...OPERATOR, isUnlogged: true },
  "POST /problems/:code/acknowledge": OPERATOR,

  "POST /shows": EDIT,
  "POST /shows/import": EDIT,
  "POST /routes": EDIT,
  "PATCH /shows/:id": SHOW_EDIT,
  "DELETE /shows/:id": SHOW_EDIT,
  "POST /shows/:id/bake": EDIT,
  "PUT /shows/:id/audio": SHOW_EDIT,
  "DELETE /shows/:id/audio": SHOW_EDIT,
  "PATCH /shows/:id/limits": SHOW_EDIT,
  "DELETE /shows/:id/limits": SHOW_EDIT,
  "PUT /shows/:id/plan": SHOW_EDIT,
  "PUT /shows/:id/slots": SHOW_EDIT,
  "POST /shows/:id/slots/nearest": SHOW_EDIT,
  "POST /shows/:id/slots/import": SHOW_EDIT,
  "POST /shows/:id/tracks": SHOW_EDIT,
  "PATCH /shows/:id/tracks/:track": SHOW_EDIT,
  "DELETE /shows/:id/tracks/:track": SHOW_EDIT,
  "POST /shows/:id/tracks/:track/sections": SHOW_EDIT,
  "PATCH /shows/:id/tracks/:track/sections/:droneId": SHOW_EDIT,
  "DELETE /shows/:id/tracks/:track/sections/:droneId": SHOW_EDIT,
};

export function isReading(method: string): boolean {
  return method === "GET" || method === "HEAD";
}

/** `path` is the route's pattern. Throws for a changing route that has no rule, which keeps the gateway from starting. */
export function ruleOf(method: string, path: string): Rule {
  const rule = isReading(method) ? (POLICY[`GET ${path}`] ?? VIEWER) : POLICY[`${method} ${path}`];
  if (!rule) throw new TypeError(`${method} ${path} has no rule. Give it one in access/policy.ts.`);
  return rule;
}
