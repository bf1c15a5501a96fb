// Stores and adds up the logbook. Flights and answers are JSON, so that the show clock's thread only passes them on.
import type { Grounding, Logbook, LogbookFlights } from "#contract/api/logbook-schemas.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { Mutex } from "#core/time/mutex.ts";
import { lowerPriority } from "#runtime/service/priority.ts";
import { exposeCalls } from "#runtime/threads/thread.ts";
import type { Heading } from "./entry-file.ts";
import { LogbookFolder } from "./logbook-folder.ts";

const mutex = new Mutex();
let folder: LogbookFolder;

function answer(notes: CodedMessage[], read: () => Promise<Partial<Logbook & LogbookFlights>>): Promise<Uint8Array> {
  return mutex.run(async () =>
    new TextEncoder().encode(JSON.stringify({ ...(await read()), isComplete: notes.length === 0, notes })),
  );
}

lowerPriority("longTask");
export const logbookCalls = exposeCalls({
  open(path: string) {
    folder = new LogbookFolder(path);
    return folder.open();
  },
  enter: (heading: Heading, flights: Uint8Array) =>
    mutex.run(() => folder.enter(heading, JSON.parse(new TextDecoder().decode(flights)))),
  save: () => mutex.run(() => folder.save()),
  aircraft: (groundings: Grounding[] | undefined, notes: CodedMessage[]) =>
    answer(notes, async () => ({ aircraft: await folder.aircraft(groundings) })),
  flights: (key: string, existingIds: Set<string>, notes: CodedMessage[]) =>
    answer(notes, async () => ({ flights: await folder.flightsOf(key, existingIds) })),
});
