import { TransportService, TransportStateSchema } from "#proto";
import { HEARTBEAT_MS } from "#runtime/service/peers.ts";
import type { ServiceContext } from "#runtime/service/service.ts";
import { samplePlan } from "./plan-samples.ts";
import type { Transport } from "./transport.ts";

/** Publishes the transport, answers its commands, and puts it on `/metrics`. */
export function serveTransport({ bus, peers, metrics, every }: ServiceContext, transport: Transport): void {
  const announce = (): void => bus.publish(TransportStateSchema, transport.state());
  transport.onChange(announce);
  peers.onNewcomer(announce);
  every(HEARTBEAT_MS, announce);
  bus.respond(TransportService.method.commandTransport, (command, deadline) => transport.command(command, deadline));
  bus.respond(TransportService.method.samplePlan, (request) => samplePlan(transport, request));

  metrics.gauge({ name: "show_time_seconds", help: "The show clock." }, () => transport.clock.read().timeS);
  metrics.counter({ name: "frames_played_total", help: "Frames played from shows." }, () => transport.framesPlayed);
}
