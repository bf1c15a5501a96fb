import { MAX_DRONES } from "#core/drones/columns.ts";
import { idsWhere } from "#core/drones/id-ranges.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import type { Backends, RegisteredBackend } from "./backends.ts";

const FIXED_STEP_RANGE_S = { min: 0.0001, max: 100 };

/** A binding that failed one of its checks. */
export class BindingRefusal extends RequestFailure {
  readonly bindingStatus: "backendMissing" | "rejected";
  readonly droneIds: number[];

  constructor(bindingStatus: "backendMissing" | "rejected", detail: string, droneIds: number[] = [], reason?: string) {
    super(409, detail, { bindingStatus, ...(reason ? { reason } : {}) });
    this.bindingStatus = bindingStatus;
    this.droneIds = droneIds;
  }
}

export interface DroneFacts {
  /** The binding that stands in the way of taking this drone. */
  rivalOf(id: number): { id: string; backend: string } | undefined;
  /** It is a real aircraft, and may not be hidden. */
  isProtected(id: number): boolean;
}

/** The first check. */
export function registeredBackend(backends: Backends, name: string): RegisteredBackend {
  const backend = backends.get(name);
  if (backend) return backend;
  const known = backends.list().map((other) => other.name);
  throw new BindingRefusal(
    "backendMissing",
    `No backend ${JSON.stringify(name)} is registered. Start it, or choose from: ${known.join(", ") || "(none)"}.`,
  );
}

/** The second. Returns the ids in ascending order. */
export function availableDrones(droneIds: ArrayLike<number>, { rivalOf, isProtected }: DroneFacts): Uint16Array {
  const isListed = new Uint8Array(MAX_DRONES);
  const refuse = (id: number, why: string, reason?: string): never => {
    throw new BindingRefusal("rejected", `Drone ${id} ${why}`, isDroneId(id) ? [id] : [], reason);
  };
  if (droneIds.length === 0) throw new BindingRefusal("rejected", "No drone is listed. Give at least one id.");
  for (let i = 0; i < droneIds.length; i++) {
    const id = droneIds[i];
    if (!isDroneId(id)) refuse(id, "is not a valid id. Ids are whole numbers from 0 to 65535.");
    if (isListed[id]) refuse(id, "is listed twice. List each drone once.");
    isListed[id] = 1;
    const rival = rivalOf(id);
    if (rival) refuse(id, `is already bound to ${rival.backend}. Release binding ${rival.id} first.`);
    if (isProtected(id))
      refuse(id, "is a real aircraft, and would be hidden. Confirm with overrideAircraft.", "aircraft");
  }
  return idsWhere((id) => isListed[id] === 1);
}

/** The third. */
export function checkFixedStep({ name, fixedStepS }: RegisteredBackend): void {
  const { min, max } = FIXED_STEP_RANGE_S;
  if (fixedStepS >= min && fixedStepS <= max) return;
  throw new BindingRefusal("rejected", `${name} has a fixed step of ${fixedStepS} s. Set one from ${min} to ${max} s.`);
}

function isDroneId(id: number): boolean {
  return Number.isInteger(id) && id >= 0 && id < MAX_DRONES;
}
