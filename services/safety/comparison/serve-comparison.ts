import type { ServiceContext } from "../../../lib/service/service.ts";

export async function serveComparison(_context: ServiceContext): Promise<void> {}
