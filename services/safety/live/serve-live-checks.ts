import type { ServiceContext } from "../../../lib/service/service.ts";

export async function serveLiveChecks(_context: ServiceContext): Promise<void> {}
