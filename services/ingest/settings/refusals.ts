// Why a change of settings cannot be made, where that takes more than a look at each value.
import type { ReceiverSettings } from "#contract/api/config-schemas.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { formatTarget, type Target } from "#runtime/network/udp-target.ts";
import { addressOf, isOwn, isUnicast, isWildcard } from "../network/addresses.ts";
import { type BindFailure, blamesPort, portsOf, type SocketPlan } from "../network/sockets.ts";
import { checkTarget, type TargetFault } from "../output/targets.ts";

const TARGET_REMEDIES: Record<TargetFault, string> = {
  ENOTFOUND: "No machine of that name can be found. Check the spelling, or give its IP address.",
  ENOTUNICAST:
    "Swarmstage never sends to a broadcast or multicast address, since real drones may be listening. Give the address of one machine.",
  ELOOP: "That is this stage's own port, and would form a loop. Give another machine or another port.",
};

/** Only what changes is judged: a stored value that has gone bad must not stand in the way of other changes. */
export async function refuseConflicts(old: ReceiverSettings, next: ReceiverSettings): Promise<void> {
  if (isPortTwice(next) && !isPortTwice(old)) {
    const field = next.udpPort === old.udpPort ? "mavlinkPorts has" : "udpPort is";
    const remedy =
      "A port cannot be both udpPort, which takes MAVLink already, and one of mavlinkPorts. Choose another.";
    throw new RequestFailure(400, `${field} ${next.udpPort}. ${remedy}`);
  }
  await Promise.all([
    next.udpBind !== old.udpBind && refuseForeignAddress(next.udpBind),
    ...next.outputs.map((target, index) => refuseTarget(target, index, old, next)),
  ]);
}

export function bindRefusal(failure: BindFailure, next: SocketPlan): RequestFailure {
  const { host, port, code } = failure;
  if (!blamesPort(failure)) return foreignAddress(host);
  const given = `${fieldOfPort(port, next)} is ${port}`;
  return code === "EADDRINUSE"
    ? new RequestFailure(
        409,
        `${given}, which is in use on ${host}. Close the program that holds it, or choose another.`,
      )
    : new RequestFailure(400, `${given}, on which this user may not listen. Choose a port from 1024 to 65535.`);
}

export function retakeRefusal(failure: BindFailure, plan: SocketPlan): RequestFailure {
  if (failure.code !== "EADDRINUSE") return bindRefusal(failure, plan);
  const remedy = "Close the program that holds it, or choose another.";
  return new RequestFailure(409, `Another program still holds UDP port ${failure.port}. ${remedy}`);
}

/** Linux would bind a broadcast or multicast address, and then hear no sender. */
async function refuseForeignAddress(host: string): Promise<void> {
  const address = await addressOf(host);
  if (!address || !(isWildcard(address) || (isOwn(address) && isUnicast(address)))) throw foreignAddress(host);
}

function foreignAddress(host: string): RequestFailure {
  const remedy = "Choose one that /config/interfaces lists.";
  return new RequestFailure(400, `udpBind is "${host}", which is not an address of ingest's machine. ${remedy}`);
}

async function refuseTarget(target: Target, index: number, old: ReceiverSettings, next: SocketPlan): Promise<void> {
  const name = formatTarget(target);
  const isNew = !old.outputs.some((known) => formatTarget(known) === name);
  const gainsOurPort = portsOf(next).includes(target.port) && !portsOf(old).includes(target.port);
  if (!isNew && !gainsOurPort) return;

  const { fault } = await checkTarget(target, portsOf(next));
  if (fault && isNew) throw new RequestFailure(400, `outputs[${index}] is "${name}". ${TARGET_REMEDIES[fault]}`);
  if (fault === "ELOOP") {
    const cause = `The swarm is re-sent to ${name}, so a loop would form. Choose another port, or change outputs.`;
    throw new RequestFailure(400, `${fieldOfPort(target.port, next)} is ${target.port}. ${cause}`);
  }
}

function isPortTwice(plan: SocketPlan): boolean {
  return portsOf(plan).lastIndexOf(plan.udpPort) > 0;
}

function fieldOfPort(port: number, plan: SocketPlan): string {
  const index = portsOf(plan).indexOf(port);
  return index === 0 ? "udpPort" : `mavlinkPorts[${index - 1}].port`;
}
