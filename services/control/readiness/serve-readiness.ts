import { createHash } from "node:crypto";
import type { Readiness } from "#contract/api/readiness-schemas.ts";
import { controlMessages } from "#contract/messages/control.ts";
import { readinessCodec } from "#contract/wire/codecs.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { Mutex } from "#core/time/mutex.ts";
import { ReadinessService } from "#proto";
import type { ServiceContext } from "#runtime/service/service.ts";
import { applyCommand } from "./crew-commands.ts";
import { type CrewRecord, crewRecord, currentRecord, EMPTY_RECORD } from "./crew-record.ts";
import { FactFinder } from "./fact-finder.ts";
import type { Facts } from "./facts.ts";
import { serveGroundings } from "./groundings.ts";
import { judgeReadiness } from "./judge-readiness.ts";

const FORMAT = 1;
const TAG_LENGTH = 16;

/** Stores the crew's record, and judges the fleet whenever it is asked to. */
export async function serveReadiness(context: ServiceContext): Promise<void> {
  const { bus, data } = context;
  const document = await data.open("readiness.json", FORMAT, crewRecord);
  const finder = new FactFinder(context, await serveGroundings(context));
  const mutex = new Mutex();
  let stored = document.initial ?? EMPTY_RECORD;
  let last: { facts: Facts; stored: CrewRecord; readiness: Readiness } | undefined;

  /** Stations that poll share their facts, and so one judgement. */
  const readinessOf = (facts: Facts): Readiness => {
    if (last?.facts !== facts || last.stored !== stored) {
      const judgement = judgeReadiness(facts, currentRecord(stored, Date.now()));
      const tag = createHash("sha256").update(JSON.stringify(judgement)).digest("hex").slice(0, TAG_LENGTH);
      last = { facts, stored, readiness: { tag, ...judgement } };
    }
    return last.readiness;
  };

  bus.respond(ReadinessService.method.getReadiness, async ({ knownTag, maxAgeMs }) => {
    const readiness = readinessOf(await finder.find(maxAgeMs));
    return readiness.tag === knownTag ? {} : { readiness: readinessCodec.toWire(readiness) };
  });
  bus.respond(ReadinessService.method.commandReadiness, async ({ name, action }, deadline) => {
    if (!name) throw new RequestFailure(400, controlMessages.actorMissing());
    const facts = await finder.find();
    return mutex.run(async () => {
      await deadline.confirm();
      const by = { name, time: new Date().toISOString() };
      const changed = applyCommand(action, { record: currentRecord(stored, Date.now()), facts, by });
      await document.save(changed);
      stored = changed;
      return readinessCodec.toWire(readinessOf(facts));
    });
  });
}
