import { join } from "node:path";
import { type Grounding, groundingRequest, groundings } from "#contract/api/logbook-schemas.ts";
import { parseRequest } from "#contract/api/parse-request.ts";
import { CREW_LIMITS } from "#contract/limits/readiness-limits.ts";
import { controlMessages } from "#contract/messages/control.ts";
import { listParams } from "#contract/messages/define-messages.ts";
import { logbookMessages } from "#contract/messages/logbook.ts";
import { runtimeMessages } from "#contract/messages/runtime.ts";
import { namesFromWire } from "#contract/telemetry/lists.ts";
import { groundingsCodec } from "#contract/wire/codecs.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { Mutex } from "#core/time/mutex.ts";
import { GroundingService, StateService } from "#proto";
import type { ServiceContext } from "#runtime/service/service.ts";
import { ignoreRefusal } from "#runtime/storage/data-folder.ts";

const FILE = "groundings.json";
const FORMAT = 1;

/** Stores the groundings. Returns a function that gives them, or undefined if their file is damaged. */
export async function serveGroundings({ bus, data }: ServiceContext): Promise<() => Grounding[] | undefined> {
  const document = await data.open(FILE, FORMAT, groundings);
  const path = join(data.path, FILE);
  const mutex = new Mutex();
  let stored = data.isUnreadable(path) ? undefined : (document.initial?.groundings ?? []);

  const known = (): Grounding[] => {
    if (!stored) throw new RequestFailure(409, runtimeMessages.storedDataUnreadable({ files: path }));
    return stored;
  };
  const heardNameOf = async (id: number): Promise<string | null> => {
    const heard = await bus.request(StateService.method.listAircraftNames, {}).catch(ignoreRefusal);
    return new Map(namesFromWire(heard?.names)).get(id) || null;
  };

  bus.respond(GroundingService.method.listGroundings, () => groundingsCodec.toWire({ groundings: known() }));
  bus.respond(GroundingService.method.changeGrounding, async ({ actor, id, name, note }, deadline) => {
    if (!actor) throw new RequestFailure(400, controlMessages.actorMissing());
    const added = note !== undefined && {
      id,
      note: parseRequest(groundingRequest, { note, name }).note,
      name: name ?? (await heardNameOf(id)),
      by: { name: actor, time: new Date().toISOString() },
    };
    return mutex.run(async () => {
      await deadline.confirm();
      const changed = { groundings: added ? withGrounding(known(), added) : withoutGrounding(known(), id, name) };
      await document.save(parseRequest(groundings, changed));
      stored = changed.groundings;
      return groundingsCodec.toWire(changed);
    });
  });
  return () => stored;
}

function isFor(grounding: Grounding, id: number, name: string | null): boolean {
  return grounding.name === name && (name !== null || grounding.id === id);
}

export function withGrounding(all: Grounding[], added: Grounding): Grounding[] {
  const others = all.filter((one) => !isFor(one, added.id, added.name));
  const most = CREW_LIMITS.groundings;
  if (others.length >= most) throw new RequestFailure(409, logbookMessages.tooManyGroundings({ most }));
  return [...others, added];
}

/** It never releases two, nor guesses between them. */
export function withoutGrounding(all: Grounding[], id: number, name: string | undefined): Grounding[] {
  const exact = all.find((one) => isFor(one, id, name ?? null));
  const found = exact ? [exact] : all.filter((one) => one.id === id && (name === undefined || one.name === null));
  if (found.length === 0) throw new RequestFailure(404, logbookMessages.notGrounded());
  if (found.length === 1) return all.filter((one) => one !== found[0]);
  const names = found.map((one) => one.name ?? "");
  throw new RequestFailure(409, logbookMessages.groundingNeedsName(listParams("names", names)), { field: "name" });
}
