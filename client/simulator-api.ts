import type { DropZone, StoredDropZone } from "#contract/api/drop-zone-schemas.ts";
import type {
  ConditionsChange,
  FailureOrder,
  Rehearsal,
  RehearsalRequest,
  Simulator,
} from "#contract/api/simulator-schemas.ts";
import { type Cancellable, showPath } from "./http.ts";
import { RouteApi } from "./route-api.ts";

/** The part of `Api` that concerns the simulator, rehearsals and drop zones. */
export class SimulatorApi extends RouteApi {
  getSimulator(): Promise<Simulator> {
    return this.http.json("GET", "/simulator");
  }

  patchSimulator(change: ConditionsChange): Promise<Simulator> {
    return this.http.json("PATCH", "/simulator", { body: change });
  }

  addFailure(order: FailureOrder): Promise<Simulator> {
    return this.http.json("POST", "/simulator/failures", { body: order });
  }

  deleteFailure(id: string): Promise<Simulator> {
    return this.http.json("DELETE", `/simulator/failures/${encodeURIComponent(id)}`);
  }

  getRehearsal(): Promise<Rehearsal> {
    return this.http.json("GET", "/rehearsal");
  }

  /** Loads the show for comparing, gives its drones to the simulator, and plays. */
  startRehearsal(request: RehearsalRequest): Promise<Rehearsal> {
    return this.http.json("POST", "/rehearsal", { body: request });
  }

  /** Answers with the rehearsal that has ended. */
  endRehearsal(): Promise<Rehearsal> {
    return this.http.json("DELETE", "/rehearsal");
  }

  /** From then on the show's report has its drop zone in these conditions. */
  findDropZone(showId: string, conditions: ConditionsChange = {}, { signal }: Cancellable = {}): Promise<DropZone> {
    return this.http.json("POST", `${showPath(showId)}/drop-zone`, { body: conditions, signal });
  }

  /** As it was last found, whatever has changed since. */
  getDropZone(showId: string): Promise<StoredDropZone> {
    return this.http.json("GET", `${showPath(showId)}/drop-zone`);
  }

  /** Takes it out of the report. */
  async forgetDropZone(showId: string): Promise<void> {
    await this.http.send("DELETE", `${showPath(showId)}/drop-zone`);
  }
}
