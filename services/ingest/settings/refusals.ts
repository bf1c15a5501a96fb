// Why a change of settings cannot be made, where that takes more than a look at each value.

import type { ReceiverSettings } from "#contract/api/config-schemas.ts";
import { ingestMessages } from "#contract/messages/ingest.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { formatTarget, type Target } from "#runtime/network/udp-target.ts";
import { DMX_PORT_FIELDS, dmxPortClash } from "../dmx/dmx-settings.ts";
import { addressOf, checkTarget, isOwn, isUnicast, isWildcard } from "../network/addresses.ts";
import { type BindFailure, blamesPort, portsOf, type SocketPlan } from "../network/sockets.ts";

const TARGET_MESSAGES = {
  ENOTFOUND: ingestMessages.outputNotFound,
  ENOTUNICAST: ingestMessages.outputNotUnicast,
  ELOOP: ingestMessages.outputIsOwnPort,
};

/** Only changed values are checked: a stored value that has gone bad must not stand in the way of other changes. */
export async function refuseConflicts(old: ReceiverSettings, next: ReceiverSettings): Promise<void> {
  if (isPortTwice(next) && !isPortTwice(old)) {
    const port = next.udpPort;
    throw port === old.udpPort
      ? new RequestFailure(400, ingestMessages.mavlinkPortIsUdpPort({ port }), { field: "mavlinkPorts" })
      : new RequestFailure(400, ingestMessages.udpPortIsMavlinkPort({ port }), { field: "udpPort" });
  }
  const clash = dmxPortClash(next);
  if (clash !== undefined && clash !== dmxPortClash(old)) {
    const dmxField = DMX_PORT_FIELDS.find((name) => next[name] === clash && old[name] !== clash);
    const field = dmxField ?? fieldOfPort(clash, next);
    throw new RequestFailure(400, ingestMessages.dmxPortTwice({ port: clash }), { field });
  }
  await Promise.all([
    next.udpBind !== old.udpBind && refuseForeignAddress(next.udpBind),
    ...next.outputs.map((target, index) => refuseTarget(target, index, old, next)),
  ]);
}

export function bindRefusal(failure: BindFailure, next: SocketPlan): RequestFailure {
  const { host, port, code } = failure;
  if (!blamesPort(failure)) return foreignAddress(host);
  const field = fieldOfPort(port, next);
  return code === "EADDRINUSE"
    ? new RequestFailure(409, ingestMessages.udpPortInUse({ field, port, host }), { field })
    : new RequestFailure(400, ingestMessages.udpPortForbidden({ field, port }), { field });
}

export function retakeRefusal(failure: BindFailure, plan: SocketPlan): RequestFailure {
  if (failure.code !== "EADDRINUSE") return bindRefusal(failure, plan);
  const { port } = failure;
  return new RequestFailure(409, ingestMessages.udpPortStillHeld({ port }), { field: fieldOfPort(port, plan) });
}

/** Linux would bind a broadcast or multicast address, and then hear no sender. */
async function refuseForeignAddress(host: string): Promise<void> {
  const address = await addressOf(host);
  if (!address || !(isWildcard(address) || (isOwn(address) && isUnicast(address)))) throw foreignAddress(host);
}

function foreignAddress(host: string): RequestFailure {
  return new RequestFailure(400, ingestMessages.udpBindForeign({ host }), { field: "udpBind" });
}

async function refuseTarget(target: Target, index: number, old: ReceiverSettings, next: SocketPlan): Promise<void> {
  const name = formatTarget(target);
  const isNew = !old.outputs.some((known) => formatTarget(known) === name);
  const gainsOurPort = portsOf(next).includes(target.port) && !portsOf(old).includes(target.port);
  if (!isNew && !gainsOurPort) return;

  const { fault } = await checkTarget(target, portsOf(next));
  if (fault && isNew) {
    const field = `outputs[${index}]`;
    throw new RequestFailure(400, TARGET_MESSAGES[fault]({ field, target: name }), { field });
  }
  if (fault === "ELOOP") {
    const { port } = target;
    const field = fieldOfPort(port, next);
    throw new RequestFailure(400, ingestMessages.udpPortWouldLoop({ field, port, target: name }), { field });
  }
}

function isPortTwice(plan: SocketPlan): boolean {
  return portsOf(plan).lastIndexOf(plan.udpPort) > 0;
}

function fieldOfPort(port: number, plan: SocketPlan): string {
  const index = portsOf(plan).indexOf(port);
  return index === 0 ? "udpPort" : `mavlinkPorts[${index - 1}].port`;
}
