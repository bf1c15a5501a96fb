import { signal } from "@preact/signals";
import type { Stage } from "../../client/index.ts";
import type { Command, Session } from "../../lib/api/access-schemas.ts";
import { perStation } from "../shell/per-station.ts";
import { type Need, obstacleTo } from "./needs.ts";
import { strings } from "./strings.ts";

/** Who is at this station, and what they may do just now. */
export class Access {
  /** Undefined until the gateway has said. */
  readonly session = signal<Session | undefined>();
  readonly command = signal<Command | undefined>();

  constructor(stage: Stage) {
    stage.on("command", (command) => (this.command.value = command));
  }

  /** Why this station may not, in words; undefined if it may. A component that asks is redrawn when that changes. */
  whyNot(need: Need | undefined): string | undefined {
    const obstacle = need && obstacleTo(need, this.session.value, this.command.value);
    if (!obstacle) return undefined;
    const { barred } = strings();
    return obstacle.kind === "role" ? barred[obstacle.role === "admin" ? "admin" : "operator"] : barred[obstacle.kind](obstacle.name);
  }
}

export const accessOf = perStation(({ link }) => new Access(link.stage));
