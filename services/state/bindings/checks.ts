import { bindingMessages } from "#contract/messages/state.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { idsWhere } from "#core/drones/id-ranges.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import type { Backends, RegisteredBackend } from "./backends.ts";

const FIXED_STEP_RANGE_S = { min: 0.0001, max: 100 };

type RefusedStatus = "backendMissing" | "rejected";

/** A binding that failed one of its checks. */
export class BindingRefusal extends RequestFailure {
  readonly bindingStatus: RefusedStatus;
  readonly droneIds: number[];

  constructor(bindingStatus: RefusedStatus, why: CodedMessage, droneIds: number[] = [], reason?: string) {
    super(409, why, { bindingStatus, ...(reason ? { reason } : {}) });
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

/** Check 1 of 4: the backend is on the bus. */
export function registeredBackend(backends: Backends, name: string): RegisteredBackend {
  const backend = backends.get(name);
  if (backend) return backend;
  const known = backends.list().map((other) => other.name);
  const quoted = JSON.stringify(name);
  if (known.length === 0) throw new BindingRefusal("backendMissing", bindingMessages.noBackendRegistered({ quoted }));
  throw new BindingRefusal("backendMissing", bindingMessages.backendNotRegistered({ quoted, known }));
}

/** Check 2: every drone can be taken. Returns the ids in ascending order. */
export function availableDrones(droneIds: ArrayLike<number>, { rivalOf, isProtected }: DroneFacts): Uint16Array {
  const isListed = new Uint8Array(MAX_DRONES);
  const refuse = (id: number, why: CodedMessage, reason?: string): never => {
    throw new BindingRefusal("rejected", why, isDroneId(id) ? [id] : [], reason);
  };
  if (droneIds.length === 0) throw new BindingRefusal("rejected", bindingMessages.bindingWithoutDrones());
  for (let i = 0; i < droneIds.length; i++) {
    const id = droneIds[i];
    if (!isDroneId(id)) refuse(id, bindingMessages.bindingIdInvalid({ id }));
    if (isListed[id]) refuse(id, bindingMessages.bindingIdRepeated({ id }));
    isListed[id] = 1;
    const rival = rivalOf(id);
    if (rival) refuse(id, bindingMessages.droneAlreadyBound({ id, backend: rival.backend, bindingId: rival.id }));
    if (isProtected(id)) refuse(id, bindingMessages.bindingWouldHideAircraft({ id }), "aircraft");
  }
  return idsWhere((id) => isListed[id] === 1);
}

/** Check 3: the backend's time step is plausible. */
export function checkFixedStep({ name, fixedStepS }: RegisteredBackend): void {
  const { min, max } = FIXED_STEP_RANGE_S;
  if (fixedStepS >= min && fixedStepS <= max) return;
  throw new BindingRefusal("rejected", bindingMessages.backendStepOutOfRange({ backend: name, fixedStepS, min, max }));
}

function isDroneId(id: number): boolean {
  return Number.isInteger(id) && id >= 0 && id < MAX_DRONES;
}
