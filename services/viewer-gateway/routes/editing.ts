import type { FastifyReply, FastifyRequest, FastifySchemaCompiler, RouteHandlerMethod } from "fastify";
import { z } from "zod";
import {
  BODY_LIMITS,
  newTrack,
  revisedSection,
  section,
  sectionChange,
  sectionRows,
  showDocument,
  tooLarge,
  trackChange,
  trackList,
} from "#contract/api/editing-schemas.ts";
import { droneIdText, integerText } from "#contract/api/fields.ts";
import { showSummary } from "#contract/api/show-schemas.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import type { Bus } from "#runtime/bus/bus.ts";
import type { App } from "../http/app.ts";
import { forward } from "../http/forward.ts";
import { ifRevisionOf } from "../http/revisions.ts";
import { checkStatedLength } from "../http/uploads.ts";
import { validatorCompiler } from "../http/validation.ts";
import { showParams } from "./shows.ts";

const trackParams = showParams.extend({ track: integerText(0, 2 ** 31).describe("Its place in the show, from 0") });
const sectionParams = trackParams.extend({ droneId: droneIdText });
const page = z.object({
  offset: integerText(0, MAX_DRONES).default(0),
  limit: integerText(1, MAX_DRONES).default(200),
});

const TRACKS = { url: "/shows/:id/tracks", params: showParams };
const TRACK = { url: `${TRACKS.url}/:track`, params: trackParams };
const SECTIONS = { url: `${TRACK.url}/sections`, params: trackParams };
const SECTION = { url: `${SECTIONS.url}/:droneId`, params: sectionParams };

interface Route {
  method: "GET" | "POST" | "PATCH" | "DELETE";
  url: string;
  /** The sequencer's name for it. */
  to: string;
  summary: string;
  params?: z.ZodType;
  querystring?: z.ZodType;
  body?: z.ZodType;
  /** The show's summary unless given. */
  answer?: z.ZodType;
}

const ROUTES: Route[] = [
  { method: "POST", url: "/shows", to: "create-show", summary: "Store a show of curves", body: showDocument },
  { method: "GET", ...TRACKS, to: "list-tracks", summary: "Its tracks and their drones", answer: trackList },
  { method: "POST", ...TRACKS, to: "add-track", summary: "Add a track", body: newTrack },
  { method: "PATCH", ...TRACK, to: "change-track", summary: "Rename a track", body: trackChange },
  { method: "DELETE", ...TRACK, to: "remove-track", summary: "Remove a track" },
  {
    method: "GET",
    ...SECTIONS,
    to: "list-sections",
    summary: "A page of rows",
    querystring: page,
    answer: sectionRows,
  },
  { method: "POST", ...SECTIONS, to: "add-section", summary: "Add a drone's section", body: section },
  { method: "GET", ...SECTION, to: "get-section", summary: "A section with its keys", answer: revisedSection },
  { method: "PATCH", ...SECTION, to: "change-section", summary: "Replace curves, or arm it", body: sectionChange },
  { method: "DELETE", ...SECTION, to: "remove-section", summary: "Remove a section" },
];

/** A body's schema only describes it. The sequencer checks it, in words that name the track, drone, curve and key. */
const allButBodies: FastifySchemaCompiler<z.ZodType> = (part) =>
  part.httpPart === "body" ? () => true : validatorCompiler(part);

/** The routes of shows that consist of curves. Bodies pass through unparsed: a long one would hold up the picture. */
export function addEditingRoutes(api: App, bus: Bus): void {
  void api.register(async (scope: App) => {
    scope.setValidatorCompiler(allButBodies);
    scope.removeAllContentTypeParsers();
    scope.addContentTypeParser("application/json", (_request, stream, done) => done(null, stream));
    for (const { method, url, to, answer = showSummary, ...described } of ROUTES) {
      const schema = { ...described, tags: ["Shows"], response: { [method === "POST" ? 201 : 200]: answer } };
      scope.route({ method, url, schema, handler: forwarder(bus, to) });
    }
  });
}

function forwarder(bus: Bus, to: string): RouteHandlerMethod {
  const kind = to === "create-show" ? "show" : "edit";
  return async (request: FastifyRequest, reply: FastifyReply) => {
    const bytes = request.headers["content-length"];
    checkStatedLength(request, BODY_LIMITS[kind], tooLarge(kind));
    const query = { ...Object(request.params), bytes, ifRevision: ifRevisionOf(request) };
    if (request.routeOptions.schema?.querystring) Object.assign(query, request.query);
    return forward(bus, reply, { to, query, body: request.body });
  };
}
