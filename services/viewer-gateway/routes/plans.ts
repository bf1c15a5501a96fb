import type { Bus } from "../../../lib/bus/bus.ts";
import type { App } from "../http/app.ts";

export function addPlanRoutes(_api: App, _bus: Bus): void {}
