groups:
  - name: swarmstage
    rules:
      # Without traffic these two are 0/0. `>= 0` turns that NaN into no value.
      # Of the worst ingest, whose loss another's clean link would water down.
      - record: swarmstage:packet_loss:ratio_rate30s
        expr: >-
          max(rate(swarmstage_ingest_lost_packets_total[30s])
          / (rate(swarmstage_ingest_lost_packets_total[30s]) + rate(swarmstage_ingest_packets_total[30s]))
          >= 0)

      - record: swarmstage:frame_latency_seconds:p99_rate30s
        expr: histogram_quantile(0.99, sum by (le) (rate(swarmstage_frame_latency_seconds_bucket[30s]))) >= 0

      - record: swarmstage:event_loop_delay_seconds:p99_rate30s
        expr: histogram_quantile(0.99, rate(swarmstage_event_loop_delay_seconds_bucket[30s])) >= 0

      # The age has no value before the first data, or after the drones are cleared.
      - alert: FeedSilent
        expr: min(swarmstage_data_age_seconds) > 5
        labels: { severity: critical }
        annotations:
          summary: No drone data for {{ $value | humanizeDuration }}.
          remedy: Check the sender and the network. If the show is over, clear the drones.

      # `max`, not `sum`, here and below: around a take-over, two states report the same drones.
      - alert: DronesLost
        expr: max(swarmstage_drones{status="lost"}) > 0
        labels: { severity: critical }
        annotations:
          summary: "Lost drones: {{ $value }}."
          remedy: The console lists them, with their last positions.

      - alert: PacketLoss
        expr: swarmstage:packet_loss:ratio_rate30s > 0.01
        # Longer than the window, which a single burst stays in.
        for: 40s
        labels: { severity: warning }
        annotations:
          summary: "{{ $value | humanizePercentage }} of packets are lost."
          remedy: If the kernel drops datagrams, raise net.core.rmem_max. Otherwise check the link to the sender.

      # Aircraft's reports wait by design: 200 ms in a Skybrush Server, and up to 100 ms for a large fleet's next frame.
      - alert: HighLatency
        expr: >-
          swarmstage:frame_latency_seconds:p99_rate30s > 0.5
          or (swarmstage:frame_latency_seconds:p99_rate30s > 0.05 unless sum(swarmstage_aircraft) > 0)
        for: 40s
        labels: { severity: warning }
        annotations:
          summary: The slowest 1% of frames take {{ $value | humanizeDuration }} or more from ingest to state.
          remedy: Free some CPU on the machines that run ingest and state.

      - alert: ServiceDown
        expr: up{job="swarmstage"} == 0
        for: 10s
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.service }}{{ with $labels.machine }} on {{ . }}{{ end }} does not answer."
          remedy: Read its log, and start it again.

      - alert: ServiceOffBus
        expr: swarmstage_bus_connected == 0
        for: 10s
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.service }}{{ with $labels.machine }} on {{ . }}{{ end }} cannot reach NATS."
          remedy: Start nats-server, or correct --nats.

      # No `for`: safety holds a violation for only 2 s after it ends, and a near miss is over at once.
      - alert: DronesInDanger
        expr: max by (kind) (swarmstage_safety_violations{kind=~"distance|altitude|fence"}) > 0
        labels: { severity: critical }
        annotations:
          summary: "Violations of the {{ $labels.kind }} limit: {{ $value }}."
          remedy: The console marks the drones. Hold the show if they are real.

      - alert: MotionOverLimit
        expr: max by (kind) (swarmstage_safety_violations{kind=~"speed|climb|descent|acceleration"}) > 0
        labels: { severity: warning }
        annotations:
          summary: "Drones over the {{ $labels.kind }} limit: {{ $value }}."
          remedy: The console marks the drones. Slow the flight.

      - alert: SafetySkipping
        expr: max(swarmstage_safety_skipping) > 0
        for: 10s
        labels: { severity: warning }
        annotations:
          summary: The safety checks cannot keep up.
          remedy: Free some CPU, or run safety on another machine.

      # By the console's alarms, since a fault on the grid is no emergency and only state knows which aircraft fly.
      - alert: AlarmInFlight
        expr: >-
          max by (code) (swarmstage_problem_extent{code=~"(batteryCritical|failsafe|errorStage|rebooted|fault)InFlight|unplannedLanding|gpsLost"})
          > 0
        labels: { severity: critical }
        annotations:
          summary: "Aircraft with the alarm {{ $labels.code }}: {{ $value }}."
          remedy: The console names them. Tell the pilot in command.

      # Long enough for an aircraft that was just switched on to pass its checks.
      - alert: AircraftNotFit
        expr: max by (state) (swarmstage_aircraft{state=~"warning|fault"}) > 0
        for: 1m
        labels: { severity: warning }
        annotations:
          summary: "Aircraft with a {{ $labels.state }}: {{ $value }}."
          remedy: Pre-flight lists the reasons, each with its drones.

      - alert: AircraftHealthUnknown
        expr: max(swarmstage_aircraft{state="unknown"}) > 0
        for: 1m
        labels: { severity: warning }
        annotations:
          summary: "Aircraft whose health is not known: {{ $value }}."
          remedy: Pre-flight says what has not been heard. Check the link, and which messages are forwarded.

      - alert: RtkStopped
        expr: max(swarmstage_aircraft_reasons{reason="rtkStopped"}) > 0
        labels: { severity: warning }
        annotations:
          summary: "Aircraft without RTK corrections: {{ $value }}."
          remedy: Check the base station, and its link to the ground station.

      - alert: TakenOver
        expr: increase(swarmstage_takeovers_total[5m]) > 0
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.service }}{{ with $labels.machine }} on {{ . }}{{ end }} has taken over."
          remedy: Unless it was handed over, find out why the other one stopped, and start it again.

      # A service that never had a standby has no series. The wait covers a hand-over.
      - alert: NoReadyStandby
        expr: max by (owner) (swarmstage_ready_standbys) == 0
        for: 30s
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.owner }} has no standby that could take over."
          remedy: Start its standby, or check that machine's disk and network.

      - alert: StandbyLagging
        expr: swarmstage_standby_lag_seconds > 10
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.service }}{{ with $labels.machine }} on {{ . }}{{ end }} is {{ $value | humanizeDuration }} behind."
          remedy: Unless it is copying a large file, check its disk and network.

      # `max`, since a machine that is cut off has none while the stage does. The wait covers an election.
      - alert: NoQuorum
        expr: max(swarmstage_jetstream_quorum) == 0
        for: 10s
        labels: { severity: critical }
        annotations:
          summary: JetStream has no quorum, so changes are refused.
          remedy: Start the missing NATS nodes, and check their network and disks.

      - alert: EventLoopSlow
        expr: swarmstage:event_loop_delay_seconds:p99_rate30s > 0.25
        for: 40s
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.service }}{{ with $labels.machine }} on {{ . }}{{ end }} keeps stalling."
          remedy: Free some CPU on its machine.

      - alert: HeapNearlyFull
        expr: swarmstage_heap_used_bytes / swarmstage_heap_limit_bytes > 0.9
        for: 30s
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.service }}{{ with $labels.machine }} on {{ . }}{{ end }} is running out of memory."
          remedy: Hand it over or restart it, before it fails.
