import { unescape as decodePath } from "node:querystring";
import { Readable } from "node:stream";
import { text as textOf } from "node:stream/consumers";
import type { FastifyRequest } from "fastify";
import { mapTexts, withoutTokens } from "#contract/access/without-tokens.ts";
import type { ProblemDetails } from "#contract/api/status-schemas.ts";
import { auditCodeOf } from "#contract/endpoints/audit-sentence.ts";
import { hidePasswords } from "#core/text/passwords.ts";
import type { Bus } from "#runtime/bus/bus.ts";
import { API_BASE, type App } from "../http/app.ts";
import { endpointOf } from "../http/endpoint-of.ts";
import type { AccessControl } from "./access-control.ts";
import { callers } from "./actor.ts";
import { type Subject, subjectOf } from "./audit-subject.ts";
import { addressOf, secretOf } from "./credentials.ts";

const LONGEST_TEXT = 240;
/** Names of what a request gives only by its id. `detail` has them too, for programs that read nothing else. */
const NAMES_IN_DETAIL = ["token", "person", "station", "asset", "assets", "recording", "track", "show"];

/** Logs every command to a route that is added to `api` from now on, and keeps tokens out of entries and refusals. */
export function auditRoutes(api: App, bus: Bus, access: AccessControl): void {
  /** Set only for commands that passed the access checks and validation. */
  const subjects = new WeakMap<FastifyRequest, Promise<Subject>>();
  const findSubject = async (request: FastifyRequest): Promise<Subject> => {
    const [endpoint, actorId] = [endpointOf(request), callers.get(request)?.actor.id];
    if (actorId === undefined) return { code: auditCodeOf(endpoint), names: {} };
    return subjectOf(bus, access.cache, { endpoint, actorId, params: Object(request.params), input: inputOf(request) });
  };

  api.addHook("preHandler", async (request) => {
    if (!isLogged(request)) return;
    subjects.set(request, findSubject(request));
    // A clock command must not wait for the lookup, and cannot rename or delete its subject.
    if (!movesClock(request)) await subjects.get(request);
  });

  // Before the answer is sent, so that its receiver finds the command in the log.
  api.addHook("onSend", async (request, { statusCode: status }, sent) => {
    const isProblem = status >= 400 && typeof sent === "string";
    if (!isProblem && !isLogged(request)) return sent;
    const secret = secretOf(request.headers);
    const clean = (text = ""): string => withoutTokens(text, secret && access.cache.find(secret) && secret);
    const problem: ProblemDetails | undefined = isProblem ? JSON.parse(sent) : undefined;
    // What was made is named only in the answer, which is a short summary.
    const payload = status === 201 && sent instanceof Readable ? await textOf(sent) : sent;
    if (isLogged(request)) {
      const { actor, via = "http", address = addressOf(request.raw, access.trustsProxy) } = callers.get(request) ?? {};
      const { code, names } = await (subjects.get(request) ?? findSubject(request));
      const made = status === 201 && typeof payload === "string" ? JSON.parse(payload).name : undefined;
      const known = Object.entries({ ...names, made }).flatMap(([name, value]): [string, string][] =>
        (typeof value === "string" && value) || typeof value === "number" ? [[name, cut(clean(`${value}`))]] : [],
      );
      const named = movesClock(request) ? [] : known.filter(([name]) => NAMES_IN_DETAIL.includes(name));
      const input = { ...Object.fromEntries(named), ...(subjects.has(request) && inputOf(request)) };
      // Decoded, so that no spelling of a path hides a command from a search, or a token from `clean`.
      const path = decodePath(request.url.split("?")[0]).replace(API_BASE, "");
      const asked = Object.keys(input).length > 0 ? JSON.stringify(input, hidePasswords) : "";
      const [action, ...details] = [`${request.method} ${path}`, asked, problem?.detail].map(clean).map(cut);
      const record = {
        ...{ actor: clean(actor?.name ?? "Not signed in"), code, params: Object.fromEntries(known) },
        ...{ action, detail: details.join(" ").trim(), status, via, address },
        note: problem && mapTexts(problem, (text) => cut(clean(text))),
      };
      if (!actor || actor.role === "viewer") access.audit.addRateLimited(record, actor?.id);
      else access.audit.add(record);
      if (status < 400 && !movesClock(request)) await access.untilAudited();
    }
    return problem
      ? JSON.stringify({ ...problem, ...mapTexts(problem, clean), field: problem.field && clean(problem.field) })
      : payload;
  });
}

function isLogged(request: FastifyRequest): boolean {
  return Boolean(endpointOf(request).audit);
}

function movesClock(request: FastifyRequest): boolean {
  return /^(POST|PATCH) \/transport/.test(endpointOf(request).route);
}

function inputOf({ body, query, routeOptions }: FastifyRequest): Record<string, unknown> {
  const isJson = typeof body === "object" && !(body instanceof Readable) && !(body instanceof Uint8Array);
  return { ...(routeOptions.schema?.querystring ? Object(query) : {}), ...(isJson ? body : {}) };
}

function cut(text: string): string {
  // Copied by spreading, since V8's slices keep the whole string in memory.
  return text.length > LONGEST_TEXT ? [...text.slice(0, LONGEST_TEXT - 1), "…"].join("") : text;
}
