import type { z } from "zod";
import type { Role } from "../api/access-schemas.ts";
import type * as schemas from "../api/schemas.ts";
import { ROLES } from "../limits/api-enums.ts";
import type { Language } from "../messages/define-messages.ts";

/** Who may use an endpoint, and when. */
export interface Policy {
  /** The least role. `anyone` needs no sign-in. */
  role: Role | "anyone";
  /** It is refused while someone else holds the transport, or while the show is locked. */
  barredBy?: "hold" | "lock";
  /** What it changes. If that belongs to the loaded show, the hold and the caller's id range apply too. */
  touches?: "show" | "drones" | "rehearsal" | "recording";
}

export function hasRole({ role }: { role: Role }, least: Policy["role"]): boolean {
  return least === "anyone" || ROLES.all.indexOf(role) >= ROLES.all.indexOf(least);
}

/**
 * Audit sentences by code. The first is the endpoint's own; the gateway picks another where that says more.
 * The English starts with a verb and its past tense. A part in brackets is left out if its parameter is unknown.
 */
export type AuditWordings = Record<string, Record<Language, string>>;

export interface EndpointSchemas {
  /** The path's parameters that are more than any text. */
  params?: z.ZodRawShape;
  query?: z.ZodType;
  body?: z.ZodType;
  /** The largest body that the gateway buffers; 1 MiB by default. */
  maxBodyBytes?: number;
  output?: z.ZodType;
}

interface Common extends Policy {
  /** Its group in OpenAPI, if not that of its table. */
  tag?: string;
  summary: string;
  /** What the manual says after the summary, in Markdown. Links start from `docs/`. */
  details?: string;
  /** The schemas are passed in, not imported, so that the client and the page can load the table without zod. */
  schemas?: (s: typeof schemas) => EndpointSchemas;
  /**
   * A body is parsed and validated as JSON unless this says otherwise.
   * - `file`: it is a file, whatever type it states.
   * - `jsonStream`: it is passed on unparsed, and the service that reads it validates it.
   * - `jsonOrText`: another type is validated as text, so that `curl -d` gets the schema's remedy and not a bare 415.
   * - `ignored`: whatever is sent is left unread.
   */
  bodyMode?: "file" | "jsonStream" | "jsonOrText" | "ignored";
  /** It honours `If-Match`, with the ETag of this. */
  ifMatch?: "show" | "limits" | "venue" | "staging";
  /** 200 by default. */
  status?: 201;
  /** It answers with a file or with nothing, so it has no `output`, and the client gives the `Response`. */
  hasRawAnswer?: true;
  isWebSocket?: true;
}

type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

/** `route` is the method, and the path below `/api/v1`. A null `audit` is for what changes nothing that lasts. */
export type Endpoint = Common &
  (
    | { route: `GET /${string}`; audit?: never }
    | { route: `${Exclude<Method, "GET">} /${string}`; audit: AuditWordings | null }
  );

/** Makes a misspelt property a type error, which a constraint alone does not. */
type NoOtherKeys<Table> = { [Name in keyof Table]: Record<Exclude<keyof Table[Name], keyof Endpoint>, never> };

/** An endpoint's name is that of its handler, of the client's method, and of what a button `needs`. */
export function defineEndpoints<const Table extends Record<string, Endpoint>>(
  tag: string,
  table: Table & NoInfer<NoOtherKeys<Table>>,
): Table {
  return Object.fromEntries(Object.entries<Endpoint>(table).map(([name, entry]) => [name, { tag, ...entry }])) as Table;
}

export function splitRoute({ route }: Pick<Endpoint, "route">): { method: Method; path: string } {
  const [method, path] = route.split(" ");
  return { method: method as Method, path };
}

/** Matches `:id` and `*` in a path. */
export const PATH_PARAMETER = /:\w+|\*/g;

export function fillPath(path: string, params: Record<string, string | number> = {}): string {
  return path.replace(PATH_PARAMETER, (parameter) => {
    const text = encodeURIComponent(params[parameter.replace(":", "")]);
    return parameter === "*" ? text.replaceAll("%2F", "/") : text;
  });
}

export const SETTING = { role: "admin", barredBy: "lock" } as const;
export const TRANSPORT_COMMAND = { role: "operator", barredBy: "hold" } as const;
export const LIBRARY_EDIT = { role: "operator", barredBy: "lock" } as const;
export const SHOW_EDIT = { ...LIBRARY_EDIT, touches: "show" } as const;
