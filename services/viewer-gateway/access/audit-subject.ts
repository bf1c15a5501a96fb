// Looks up the names for an audit entry. That happens before the command runs, which may delete or rename its subject.

import { json } from "node:stream/consumers";
import { trackList } from "#contract/api/editing-schemas.ts";
import { rehearsedShowOf } from "#contract/api/simulator-schemas.ts";
import { siteList } from "#contract/api/site-schemas.ts";
import { type AuditCode, auditCodeOf } from "#contract/endpoints/audit-sentence.ts";
import type { Endpoint } from "#contract/endpoints/define-endpoints.ts";
import { READINESS_VERDICT_LABELS, readinessReasonOf } from "#contract/health/readiness-reasons.ts";
import type { Language } from "#contract/messages/define-messages.ts";
import { problemHeadline } from "#contract/problems/describe-problem.ts";
import { problemFromWire } from "#contract/wire/status-from-wire.ts";
import { columnOf } from "#core/drones/columns.ts";
import { formatIdRanges } from "#core/drones/id-ranges.ts";
import {
  BindingService,
  LibraryService,
  ReadinessService,
  SimulatorService,
  StateService,
  StationService,
  TransportService,
  VenueService,
} from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import { askFilePort } from "#runtime/service/ask-file-port.ts";
import type { AccessCache } from "./access-cache.ts";

/** If a service does not answer, the entry lacks a name and the command is barely delayed. */
const LOOKUP = { timeoutMs: 750 };

export interface Subject {
  code: AuditCode;
  /** A value that is neither text nor a number counts as unknown. */
  names: Record<string, unknown>;
}

type Found = Partial<Subject>;

interface AuditedRequest {
  endpoint: Endpoint;
  actorId: string;
  params: Record<string, string | undefined>;
  /** Its query and its JSON body. They may be invalid. */
  input: Record<string, unknown>;
}

/** Never fails. */
export async function subjectOf(bus: Bus, access: AccessCache, command: AuditedRequest): Promise<Subject> {
  const code = auditCodeOf(command.endpoint);
  const found = holdSubject(code, access, command) ?? (await lookUp(bus, code, access, command).catch(() => undefined));
  return { code, names: {}, ...found };
}

function holdSubject(code: AuditCode, access: AccessCache, { actorId, input }: AuditedRequest): Found | undefined {
  const { hold, askers = [] } = access.command ?? {};
  const isHolder = hold?.actorId === actorId;
  const names = { person: isHolder ? undefined : hold?.name };
  if (code === "signOut" && isHolder) return { code: "signOutHolding" };
  if (code === "takeHold" || code === "askForHold") return { code: hold ? code : "takeHold", names };
  if (code !== "leaveHold") return undefined;
  if (input.to) {
    const person = askers.find((asker) => asker.actorId === input.to)?.name ?? access.nameOfToken(String(input.to));
    return { code: "handOverHold", names: { person } };
  }
  if (askers.some((asker) => asker.actorId === actorId)) return { code: "withdrawRequest" };
  return { code: hold ? "releaseHold" : code };
}

async function lookUp(bus: Bus, code: AuditCode, access: AccessCache, command: AuditedRequest): Promise<Found> {
  const { params, input } = command;
  const { route } = command.endpoint;
  const { id = "" } = params;
  if (route.includes("/shows/:id")) return showSubject(bus, code, command);
  if (route.includes("/transport")) return transportSubject(bus, code, command);
  if (route.includes("/readiness")) return { names: await readinessNames(bus, code, command) };
  switch (code) {
    case "createToken":
      return { names: { token: input.name } };
    case "revokeToken":
      return { names: { token: access.nameOfToken(id) } };
    case "handOverService":
    case "retireService":
      return { names: { service: params.name } };
    case "acknowledge": {
      const { problems } = await bus.request(StateService.method.getStatus, {}, LOOKUP);
      const problem = problems.find((one) => one.code === params.code);
      const headline = (language: Language) => problem && problemHeadline(problemFromWire(problem), language);
      return { names: { problem: headline("en"), problemZh: headline("zh") } };
    }
    case "groundAircraft":
    case "releaseAircraft":
      return { names: { drones: params.droneId, aircraft: input.name, note: input.note } };
    case "importShow":
      return { names: { file: input.filename } };
    case "createSite":
    case "importSite":
      return { names: { site: input.name ?? input.filename } };
    case "activateSite":
    case "renameSite":
    case "deleteSite": {
      const signal = AbortSignal.timeout(LOOKUP.timeoutMs);
      const answer = await askFilePort(bus, "control", { to: "list-sites", query: {}, body: {}, signal });
      return { names: { site: siteList.parse(await json(answer)).sites.find((site) => site.id === id)?.name } };
    }
    case "uploadAsset":
      return { names: { asset: input.filename } };
    case "stopRecording":
      return { names: { recording: await showName(bus, id) } };
    case "startRehearsal":
      return { names: { show: await showName(bus, input.showId) } };
    case "bind":
    case "addFailure":
      return { names: { drones: rangesOf(input.droneIds), backend: input.backend } };
    case "unbind":
    case "endRehearsal": {
      const { bindings } = await bus.request(BindingService.method.getOwnership, {}, LOOKUP);
      const binding = bindings.find((one) => (code === "unbind" ? one.id === id : rehearsedShowOf(one)));
      if (!binding) return {};
      const showId = rehearsedShowOf(binding);
      if (showId) return { code: "endRehearsalOf", names: { show: await showName(bus, showId) } };
      return { names: { drones: formatIdRanges(columnOf(Uint16Array, binding.ids)), backend: binding.backend } };
    }
    case "deleteFailure": {
      const { failures } = await bus.request(SimulatorService.method.commandSimulator, {}, LOOKUP);
      return { names: { drones: rangesOf(failures.find((failure) => failure.id === id)?.droneIds) } };
    }
    case "changeScenery":
    case "deleteAsset": {
      const assets = (await bus.request(VenueService.method.changeVenue, {}, LOOKUP)).venue?.assets ?? [];
      if (code === "deleteAsset") return { names: { asset: assets.find((asset) => asset.id === id)?.filename } };
      const change = JSON.stringify(input);
      const used = assets.filter((asset) => change.includes(asset.id));
      return { names: { assets: used.map(({ filename }) => filename).join(", ") } };
    }
    case "changeProgramme":
      if (input.view) return input.source ? {} : { code: "aimProgramme" };
      if (input.source === "plan") return { code: "programmeToPlan" };
      return input.source === "fleet" ? { code: "programmeToFleet" } : {};
    case "push": {
      const { stations } = await bus.request(StationService.method.listStations, {}, LOOKUP);
      const nameOf = (stationId: unknown): string | undefined => {
        const station = stations.find((one) => one.id === stationId);
        return station && (station.report?.name || station.person || station.address);
      };
      const except = [input.except].flat().flatMap((one) => nameOf(one) ?? []);
      const names = { station: nameOf(id), leader: nameOf(input.follow), except: except.join(", ") };
      return { code: id === "all" ? "pushToAll" : code, names };
    }
    default:
      return {};
  }
}

async function showSubject(bus: Bus, code: AuditCode, { params, input }: AuditedRequest): Promise<Found> {
  const { id, droneId, version } = params;
  const names: Subject["names"] = { show: await showName(bus, id), drones: droneId, file: input.filename, version };
  if (code === "setPlan") names.plan = await showName(bus, input.showId);
  if (names.show && (code === "renameTrack" || code === "deleteTrack")) {
    const call = { to: "list-tracks", query: { id }, signal: AbortSignal.timeout(LOOKUP.timeoutMs) };
    const listed = await askFilePort(bus, "sequencer", call)
      .then(json)
      .catch(() => undefined);
    names.track = trackList.safeParse(listed).data?.tracks[Number(params.track)]?.name;
  }
  const changed = code === "changeShow" ? Object.keys(input).join() : "";
  if (changed === "name") return { code: "renameShow", names: { ...names, newName: input.name } };
  return { code: changed === "placement" ? "moveShow" : code, names };
}

async function transportSubject(bus: Bus, code: AuditCode, { input }: AuditedRequest): Promise<Found> {
  const isLoad = code === "changeLoadedShow";
  if (isLoad && input.showId) {
    const names = { show: await showName(bus, input.showId) };
    return { code: input.mode === "compare" ? "compareShow" : "loadShow", names };
  }
  const loaded = await bus.request(TransportService.method.commandTransport, {}, LOOKUP).catch(() => undefined);
  if (isLoad && (input.showId !== null || !loaded?.showId)) return {};
  const names = { show: await showName(bus, loaded?.showId), timeS: input.timeS, byS: input.byS, cue: input.name };
  return { code: isLoad ? "unloadShow" : code, names };
}

async function readinessNames(bus: Bus, code: AuditCode, { params, input }: AuditedRequest): Promise<Subject["names"]> {
  const overrideNames = ({ code: reason, droneIds, note }: Record<string, unknown> = {}): Subject["names"] => {
    const label = typeof reason === "string" ? readinessReasonOf(reason).label : undefined;
    return { reason: label?.en, reasonZh: label?.zh, drones: rangesOf(droneIds), note };
  };
  if (code === "overrideReason") return overrideNames(input);
  if (code === "signOff") {
    const label = Object.entries(READINESS_VERDICT_LABELS).find(([verdict]) => verdict === input.verdict)?.[1];
    const { ready, notReady, unknown } = Object(input.counts);
    return { verdict: label?.en, verdictZh: label?.zh, ready, notReady, unknown };
  }
  if (params.id === undefined) return { item: input.text };
  const anyAge = { maxAgeMs: Number.POSITIVE_INFINITY };
  const { readiness } = await bus.request(ReadinessService.method.getReadiness, anyAge, LOOKUP);
  if (code === "withdrawOverride") return overrideNames(readiness?.overrides.find(({ id }) => id === params.id));
  return { item: readiness?.checklist.find(({ id }) => id === params.id)?.text, newText: input.text };
}

async function showName(bus: Bus, id: unknown): Promise<string | undefined> {
  if (typeof id !== "string" || id === "") return undefined;
  return (await bus.request(LibraryService.method.getShow, { id }, LOOKUP).catch(() => undefined))?.name;
}

function rangesOf(ids: unknown): string | undefined {
  return Array.isArray(ids) && ids.every(Number.isInteger) ? formatIdRanges(ids) : undefined;
}
