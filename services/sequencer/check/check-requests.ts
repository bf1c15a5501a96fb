import type { ServiceContext } from "../../../lib/service/service.ts";

export function serveChecks(_context: ServiceContext, _parts: object): void {}
