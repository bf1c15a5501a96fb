import type { MessageInitShape } from "@bufbuild/protobuf";
import { ROLES } from "#contract/limits/api-enums.ts";
import { controlMessages } from "#contract/messages/control.ts";
import { permissionMessages } from "#contract/messages/gateway.ts";
import { columnOf } from "#core/drones/columns.ts";
import { formatIdRanges } from "#core/drones/id-ranges.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { AccessSchema, ControlService, PresenceSchema } from "#proto";
import { needsSignIn } from "#runtime/service/options.ts";
import { HEARTBEAT_MS } from "#runtime/service/peers.ts";
import type { ServiceContext } from "#runtime/service/service.ts";
import { TIMEOUTS_MS } from "#runtime/service/timeouts.ts";
import type { LogEvent } from "./audit/serve-audit.ts";
import { CommandStore } from "./command/command-store.ts";
import { adoptGivenToken, offerFirstToken } from "./tokens/first-token.ts";
import { releaseRevokedBindings } from "./tokens/revoked-bindings.ts";
import { TokenStore } from "./tokens/token-store.ts";

const { getAccess, confirmAccess, createToken, deleteToken, commandHold, setLock } = ControlService.method;
const LAPSES = {
  revoked: { code: "endRevokedHold", why: permissionMessages.holdLapsedByRevocation },
  absent: { code: "endAbsentHold", why: permissionMessages.holdLapsedByAbsence },
} as const;

/** Stores the tokens, the hold and the lock, and publishes them to the gateways. */
export async function serveAccess(context: ServiceContext, logEvent: LogEvent): Promise<void> {
  const { bus, data, epoch, every, log, options, peers } = context;
  let revision = 0;
  const access = (): MessageInitShape<typeof AccessSchema> => ({
    epoch,
    revision,
    tokens: tokens.list(),
    command: commands.state,
  });
  const publish = (): void => bus.publish(AccessSchema, access());
  const onChange = (): void => {
    revision++;
    publish();
  };

  const tokens = await TokenStore.open(data);
  const commands = await CommandStore.open(data, {
    onChange,
    onLapse: ({ name }, reason) => {
      const { code, why } = LAPSES[reason];
      const reasonNote = why({ name, absentS: TIMEOUTS_MS.holdLapse / 1000 });
      return logEvent({ action: "DELETE /hold", code, params: { person: name }, note: reasonNote });
    },
  });
  let requiresSignIn = needsSignIn(options);
  await adoptGivenToken(context, tokens);
  if (requiresSignIn) await offerFirstToken(context, tokens);

  const releaseBindings = releaseRevokedBindings(bus, tokens, ({ id, ids, maker }) => {
    const params = { drones: formatIdRanges(columnOf(Uint16Array, ids)), person: maker?.name ?? "" };
    return logEvent({ action: `DELETE /bindings/${id}`, code: "unbindRevoked", params });
  });

  bus.respond(getAccess, access);
  bus.respond(confirmAccess, () => data.admit().then(access));
  bus.respond(createToken, async ({ name, role: wireRole, droneIds }, deadline) => {
    const role = ROLES.fromWire(wireRole);
    if (role === "unknown") throw new RequestFailure(400, controlMessages.unknownRole(), { field: "role" });
    const created = await tokens.create({ name, role, droneIds }, deadline);
    onChange();
    return created;
  });
  bus.respond(deleteToken, async ({ id }, deadline) => {
    const token = await tokens.revoke(id, { keepAnAdmin: requiresSignIn }, deadline);
    onChange();
    await commands.endClaim(id, "revoked");
    await releaseBindings();
    return token;
  });
  // Even what seems to change nothing needs a quorum: a successor may have changed the hold or the lock.
  const admitted = (change: () => Promise<void>) => data.admit().then(change).then(access);
  bus.respond(commandHold, (command, deadline) => admitted(() => commands.commandHold(command, deadline)));
  bus.respond(setLock, (command, deadline) => admitted(() => commands.setLock(command, deadline)));

  const logFailure = (error: unknown): void => log.error({ err: error }, "A gateway's report could not be followed.");
  bus.subscribe(PresenceSchema, (presence) => {
    commands.hear(presence.actorIds).catch(logFailure);
    // Started on its own, control may not have been given the gateway's flags.
    if (requiresSignIn || !presence.requiresSignIn) return;
    requiresSignIn = true;
    offerFirstToken(context, tokens).then(onChange).catch(logFailure);
  });

  every(HEARTBEAT_MS, publish);
  bus.onConnect(publish);
  peers.onNewcomer(publish);
  publish();
}
