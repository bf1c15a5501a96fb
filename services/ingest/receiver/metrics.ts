import type { Metrics } from "#runtime/service/metrics.ts";
import type { Sockets } from "../network/sockets.ts";
import type { Receiver } from "./receiver.ts";

export function exportMetrics(metrics: Metrics, receiver: Receiver, sockets: Sockets): void {
  const { meter, senders, mavlink } = receiver;
  const counter = (name: string, help: string, read: () => number | undefined): void =>
    metrics.counter({ name: `ingest_${name}_total`, help }, read);

  counter("packets", "Packets received, rejected ones too.", () => meter.packets.total);
  counter("received_bytes", "UDP payload received.", () => meter.bytes.total);
  counter("frames", "Frames put together and published.", () => meter.frames.total);
  counter("polls", "Poll packets received, answered or not.", () => receiver.polls);
  counter("commands", "Command packets received. None is acted on.", () => receiver.commands);
  counter("mavlink_unknown_messages", "MAVLink messages of kinds that are not read.", () => mavlink.unknownMessages);
  counter("kernel_drops", "Datagrams dropped from a full receive buffer.", () => sockets.kernelDrops.total);

  // A late packet takes back its loss, but Prometheus would read any fall as a restart.
  let mostLost = 0;
  counter("lost_packets", "Packets that the senders' sequence numbers show to be missing.", () => {
    mostLost = Math.max(mostLost, receiver.loss()?.lost ?? 0);
    return mostLost;
  });
  metrics.counter({ name: "ingest_parse_errors_total", help: "Bad packets.", label: "reason" }, () => meter.errors);
  metrics.gauge({ name: "ingest_senders", help: "Senders heard lately." }, () => senders.size);
  metrics.gauge(
    { name: "ingest_receive_buffer_bytes", help: "The UDP receive buffer that the kernel granted." },
    () => sockets.receiveBufferBytes,
  );
}
