// Only the scrape configuration for three machines sets the label `machine`. Elsewhere it is empty.
import { chart, figure } from "./panels.ts";

export const SYSTEM_ROWS = {
  Network: [
    chart({
      title: "Packets in",
      description: "All senders, rejected packets too.",
      width: 6,
      queries: { received: "sum(rate(swarmstage_ingest_packets_total[$__rate_interval]))" },
      unit: "pps",
    }),
    chart({
      title: "Data in",
      description: "UDP payload.",
      width: 6,
      queries: { received: "8 * sum(rate(swarmstage_ingest_received_bytes_total[$__rate_interval]))" },
      unit: "bps",
    }),
    chart({
      title: "Packet loss",
      description: "The dashed line is where PacketLoss fires.",
      width: 6,
      queries: { lost: "swarmstage:packet_loss:ratio_rate30s" },
      unit: "percentunit",
      noValue: "No feed",
      alertAt: 0.01,
    }),
    chart({
      title: "Rejected and dropped",
      description:
        "Packets that cannot be read, by reason, and datagrams dropped from a full receive buffer (Linux only).",
      width: 6,
      queries: {
        "{{reason}}": "sum by (reason) (rate(swarmstage_ingest_parse_errors_total[$__rate_interval]))",
        "kernel drops": "sum(rate(swarmstage_ingest_kernel_drops_total[$__rate_interval]))",
      },
      unit: "pps",
      color: "orange",
      colorOf: { "kernel drops": "red" },
    }),
  ],
  "Pipeline and stations": [
    chart({
      title: "Latency",
      description:
        "From arrival at ingest to publication by state. The dashed line is where HighLatency fires; with real aircraft that is at 500 ms.",
      width: 6,
      queries: {
        median: "histogram_quantile(0.5, sum by (le) (rate(swarmstage_frame_latency_seconds_bucket[30s])))",
        "99th percentile": "swarmstage:frame_latency_seconds:p99_rate30s",
      },
      unit: "s",
      noValue: "No feed",
      colorOf: { median: "light-blue", "99th percentile": "light-purple" },
      alertAt: 0.05,
    }),
    chart({
      title: "Frames",
      description: "State publishes at most 60 a second, however many come in.",
      width: 6,
      queries: {
        "from ingest": "sum(rate(swarmstage_ingest_frames_total[$__rate_interval]))",
        "from state": "sum(rate(swarmstage_frames_published_total[$__rate_interval]))",
        "lost on the bus": "sum(rate(swarmstage_input_frames_dropped_total[$__rate_interval]))",
      },
      unit: "suffix: /s",
      colorOf: { "from ingest": "light-blue", "from state": "light-purple", "lost on the bus": "red" },
    }),
    chart({
      title: "Stations",
      description: "A station that is behind skips frames until it catches up.",
      width: 6,
      queries: { connected: "sum(swarmstage_stations)", behind: "sum(swarmstage_stations_behind)" },
      unit: "locale",
      decimals: 0,
      colorOf: { connected: "light-blue", behind: "orange" },
    }),
    chart({
      title: "Frames to stations",
      description: "Summed over all stations.",
      width: 6,
      queries: { "{{fate}}": "sum by (fate) (rate(swarmstage_stream_frames_total[$__rate_interval]))" },
      unit: "suffix: /s",
      colorOf: { sent: "light-blue", keyframe: "light-purple", skipped: "orange" },
    }),
  ],
  Processes: [
    chart({
      title: "CPU",
      description: "100% is one core. Without NATS the services share a process, and their lines coincide.",
      width: 6,
      queries: {
        "{{service}} {{machine}}":
          "sum by (service, machine) (rate(swarmstage_process_cpu_seconds_total[$__rate_interval]))",
      },
      unit: "percentunit",
      color: "palette",
    }),
    chart({
      title: "Memory",
      description: "Resident memory. Without NATS the services share a process, and their lines coincide.",
      width: 6,
      queries: { "{{service}} {{machine}}": "sum by (service, machine) (swarmstage_process_resident_memory_bytes)" },
      unit: "bytes",
      color: "palette",
    }),
    chart({
      title: "Heap",
      description:
        "The share of its JavaScript heap that each service uses. The dashed line is where HeapNearlyFull fires.",
      width: 6,
      queries: { "{{service}} {{machine}}": "swarmstage_heap_used_bytes / swarmstage_heap_limit_bytes" },
      unit: "percentunit",
      color: "palette",
      alertAt: 0.9,
    }),
    chart({
      title: "Event-loop delay",
      description:
        "The 99th percentile of how late each service runs a timer, over the last 30 s. The dashed line is where EventLoopSlow fires.",
      width: 6,
      queries: { "{{service}} {{machine}}": "swarmstage:event_loop_delay_seconds:p99_rate30s" },
      unit: "s",
      color: "palette",
      alertAt: 0.25,
    }),
  ],
  Standbys: [
    figure({
      title: "Active",
      description: "Which instance serves, and under which generation.",
      width: 8,
      queries: {
        "{{service}} {{machine}}": 'swarmstage_generation unless on (instance) swarmstage_role{role="standby"} == 1',
      },
      noValue: "Unknown",
    }),
    figure({
      title: "Ready standbys",
      description: "For each service that has had one.",
      width: 8,
      queries: { "{{owner}}": "max by (owner) (swarmstage_ready_standbys)" },
      noValue: "No standbys",
      words: { "0": { text: "None", color: "orange" } },
    }),
    figure({
      title: "Quorum",
      description: "Whether any service reaches a majority of the NATS nodes.",
      width: 4,
      queries: { now: "max(swarmstage_jetstream_quorum)" },
      noValue: "Unknown",
      words: { "0": { text: "Lost", color: "red" }, "1": { text: "Held" } },
    }),
    figure({
      title: "Take-overs",
      description: "By the services that run now, since each started.",
      width: 4,
      queries: { now: "sum(swarmstage_takeovers_total)" },
      noValue: "Unknown",
    }),
  ],
  Replication: [
    chart({
      title: "Standbys up to date",
      description: "1 while a standby could take over.",
      width: 8,
      queries: { "{{service}} {{machine}}": "swarmstage_standby_ready" },
      decimals: 0,
      noValue: "No standbys",
      color: "palette",
      range: "ratio",
    }),
    chart({
      title: "Standby lag",
      description: "How long each standby's folder has been behind. The dashed line is where StandbyLagging fires.",
      width: 8,
      queries: { "{{service}} {{machine}}": "swarmstage_standby_lag_seconds" },
      unit: "s",
      noValue: "No standbys",
      color: "palette",
      alertAt: 10,
    }),
    chart({
      title: "Commit time",
      description: "The 99th percentile of the time that a change takes to be replicated, over the last 5 minutes.",
      width: 8,
      queries: {
        "{{service}} {{machine}}":
          "histogram_quantile(0.99, sum by (le, service, machine) (rate(swarmstage_commit_seconds_bucket[5m])))",
      },
      unit: "s",
      noValue: "No changes",
      color: "palette",
    }),
  ],
};
