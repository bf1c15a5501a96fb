import { computed, effect, signal } from "@preact/signals";
import { type Override, showTimeAt, type Transport } from "../../client/index.ts";
import type { Link } from "../link/link.ts";

export class Playback {
  constructor(readonly link: Link) {}
  timeS(): number {
    const t = this.link.transport.peek();
    return t ? showTimeAt(t, this.link.stage.now()) : 0;
  }
  seek(timeS: number): void {
    void this.link.stage.seek(timeS);
  }
}
