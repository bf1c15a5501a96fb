// Skybrush Servers are read in a thread of their own: parsing one line may take longer than the UDP buffer lasts.
import type { SkybrushServer } from "#contract/api/config-schemas.ts";
import type { ServerIds } from "#formats/flockwave/drone-ids.ts";
import { exposeCalls } from "#runtime/threads/thread.ts";
import { type LinksEvent, type LinksSetup, ServerLinks } from "./server-links.ts";

const TICK_MS = 1000;

let links: ServerLinks;

export const skybrushCalls = exposeCalls({
  start(setup: LinksSetup, emit: (event: LinksEvent) => void): void {
    links = new ServerLinks(setup, (event) => emit(event));
    setInterval(() => links.tick(), TICK_MS);
  },
  configure: (servers: SkybrushServer[]) => links.configure(servers),
  adopt: (others: ServerIds[], hasPrecedence: boolean) => links.adopt(others, hasPrecedence),
  takeReport: () => links.takeReport(),
});
