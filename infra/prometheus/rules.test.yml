# promtool test rules infra/prometheus/rules.test.yml
rule_files: [rules.yml]
evaluation_interval: 2s

tests:
  - name: nothing is even pending on a system that never had a feed
    interval: 2s
    input_series:
      - { series: 'up{job="swarmstage", service="state"}', values: 1x60 }
      - { series: 'swarmstage_bus_connected{service="state"}', values: 1x60 }
      - { series: 'swarmstage_drones{status="lost"}', values: 0x60 }
      - { series: swarmstage_ingest_packets_total, values: 0x60 }
      - { series: swarmstage_ingest_lost_packets_total, values: 0x60 }
      - { series: 'swarmstage_frame_latency_seconds_bucket{le="0.05"}', values: 0x60 }
      - { series: 'swarmstage_frame_latency_seconds_bucket{le="+Inf"}', values: 0x60 }
    promql_expr_test:
      - { expr: "count_over_time(ALERTS[2m])", eval_time: 2m, exp_samples: [] }
      - { expr: '{__name__=~"swarmstage:.+"}', eval_time: 2m, exp_samples: [] }

  - name: a feed is silent after 5 s, until the drones are cleared
    interval: 2s
    input_series:
      - { series: swarmstage_data_age_seconds, values: 0.03 2 4 6 stale }
    alert_rule_test:
      - { alertname: FeedSilent, eval_time: 4s, exp_alerts: [] }
      - alertname: FeedSilent
        eval_time: 6s
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: No drone data for 6s.
              remedy: Check the sender and the network. If the show is over, clear the drones.
      - { alertname: FeedSilent, eval_time: 8s, exp_alerts: [] }

  - name: lost drones are reported at once, until they return
    interval: 2s
    input_series:
      - { series: 'swarmstage_drones{status="connected"}', values: 10000 9987 10000 }
      - { series: 'swarmstage_drones{status="lost"}', values: 0 13 0 }
    alert_rule_test:
      - { alertname: DronesLost, eval_time: 0s, exp_alerts: [] }
      - alertname: DronesLost
        eval_time: 2s
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: "Lost drones: 13."
              remedy: The console lists them, with their last positions.
      - { alertname: DronesLost, eval_time: 4s, exp_alerts: [] }

  - name: a steady loss of 5% is reported
    interval: 2s
    input_series:
      - { series: swarmstage_ingest_packets_total, values: 0+950x30 }
      - { series: swarmstage_ingest_lost_packets_total, values: 0+50x30 }
    alert_rule_test:
      - alertname: PacketLoss
        eval_time: 1m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: 5% of packets are lost.
              remedy: If the kernel drops datagrams, raise net.core.rmem_max. Otherwise check the link to the sender.

  - name: a steady loss of 0.5% is not, nor is one burst on top of it
    interval: 2s
    input_series:
      - { series: swarmstage_ingest_packets_total, values: 0+995x60 }
      - { series: swarmstage_ingest_lost_packets_total, values: 0+5x19 5100+5x40 }
    promql_expr_test:
      - { expr: 'count_over_time(ALERTS{alertstate="firing"}[2m])', eval_time: 2m, exp_samples: [] }

  - name: latency is reported when 2% of frames are slow
    interval: 2s
    input_series:
      - { series: 'swarmstage_frame_latency_seconds_bucket{le="0.05"}', values: 0+98x30 }
      - { series: 'swarmstage_frame_latency_seconds_bucket{le="0.1"}', values: 0+100x30 }
      - { series: 'swarmstage_frame_latency_seconds_bucket{le="+Inf"}', values: 0+100x30 }
    alert_rule_test:
      - { alertname: HighLatency, eval_time: 30s, exp_alerts: [] }
      - alertname: HighLatency
        eval_time: 1m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: The slowest 1% of frames take 75ms or more from ingest to state.
              remedy: Free some CPU on the machines that run ingest and state.

  - name: latency is not reported when 0.5% of frames are slow
    interval: 2s
    input_series:
      - { series: 'swarmstage_frame_latency_seconds_bucket{le="0.05"}', values: 0+199x30 }
      - { series: 'swarmstage_frame_latency_seconds_bucket{le="0.1"}', values: 0+200x30 }
      - { series: 'swarmstage_frame_latency_seconds_bucket{le="+Inf"}', values: 0+200x30 }
    alert_rule_test:
      - { alertname: HighLatency, eval_time: 1m, exp_alerts: [] }

  - name: a service that stays down is named, and one that restarts quickly is not
    interval: 2s
    input_series:
      - { series: 'up{job="swarmstage", service="ingest"}', values: 1 0x6 }
      - { series: 'up{job="swarmstage", service="state"}', values: 1 0 0 1x4 }
      - { series: 'up{job="another"}', values: 0x7 }
    alert_rule_test:
      - { alertname: ServiceDown, eval_time: 4s, exp_alerts: [] }
      - alertname: ServiceDown
        eval_time: 12s
        exp_alerts:
          - exp_labels: { severity: critical, job: swarmstage, service: ingest }
            exp_annotations: { summary: ingest does not answer., remedy: "Read its log, and start it again." }

  - name: a service that stays off the bus is named, and one that reconnects quickly is not
    interval: 2s
    input_series:
      - { series: 'swarmstage_bus_connected{service="ingest"}', values: 1 0x6 }
      - { series: 'swarmstage_bus_connected{service="state"}', values: 1 0 0 1x4 }
    alert_rule_test:
      - { alertname: ServiceOffBus, eval_time: 4s, exp_alerts: [] }
      - alertname: ServiceOffBus
        eval_time: 12s
        exp_alerts:
          - exp_labels: { severity: critical, service: ingest }
            exp_annotations: { summary: ingest cannot reach NATS., remedy: "Start nats-server, or correct --nats." }

  - name: a broken limit fires at once by its kind, and skipping only if it lasts
    interval: 2s
    input_series:
      - { series: 'swarmstage_safety_violations{kind="distance"}', values: 0 2 0x5 }
      - { series: 'swarmstage_safety_violations{kind="climb"}', values: 0 0 3 0x4 }
      - { series: swarmstage_safety_skipping, values: 0 1x6 }
    alert_rule_test:
      - alertname: DronesInDanger
        eval_time: 2s
        exp_alerts:
          - exp_labels: { severity: critical, kind: distance }
            exp_annotations:
              summary: "Violations of the distance limit: 2."
              remedy: The console marks the drones. Hold the show if they are real.
      - { alertname: DronesInDanger, eval_time: 4s, exp_alerts: [] }
      - alertname: MotionOverLimit
        eval_time: 4s
        exp_alerts:
          - exp_labels: { severity: warning, kind: climb }
            exp_annotations:
              summary: "Drones over the climb limit: 3."
              remedy: The console marks the drones. Slow the flight.
      - { alertname: SafetySkipping, eval_time: 4s, exp_alerts: [] }
      - alertname: SafetySkipping
        eval_time: 12s
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: The safety checks cannot keep up.
              remedy: Free some CPU, or run safety on another machine.

  - name: an alarm in flight fires at once by its code, and a warning in flight is none
    interval: 2s
    input_series:
      - { series: 'swarmstage_problem_extent{code="failsafeInFlight"}', values: _ 2 stale }
      - { series: 'swarmstage_problem_extent{code="warningInFlight"}', values: 5x2 }
    alert_rule_test:
      - alertname: AlarmInFlight
        eval_time: 2s
        exp_alerts:
          - exp_labels: { severity: critical, code: failsafeInFlight }
            exp_annotations:
              summary: "Aircraft with the alarm failsafeInFlight: 2."
              remedy: The console names them. Tell the pilot in command.
      - { alertname: AlarmInFlight, eval_time: 4s, exp_alerts: [] }

  - name: aircraft that stay unfit or unknown are reported, and those that soon pass their checks are not
    interval: 2s
    input_series:
      - { series: 'swarmstage_aircraft{state="ready"}', values: 460x20 487x20 }
      - { series: 'swarmstage_aircraft{state="warning"}', values: 27x20 0x20 }
      - { series: 'swarmstage_aircraft{state="fault"}', values: 10x40 }
      - { series: 'swarmstage_aircraft{state="unknown"}', values: 3x40 }
    alert_rule_test:
      - { alertname: AircraftNotFit, eval_time: 30s, exp_alerts: [] }
      - alertname: AircraftNotFit
        eval_time: 1m
        exp_alerts:
          - exp_labels: { severity: warning, state: fault }
            exp_annotations:
              summary: "Aircraft with a fault: 10."
              remedy: Pre-flight lists the reasons, each with its drones.
      - alertname: AircraftHealthUnknown
        eval_time: 1m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: "Aircraft whose health is not known: 3."
              remedy: Pre-flight says what has not been heard. Check the link, and which messages are forwarded.

  - name: corrections that stop are one alert for the whole fleet
    interval: 2s
    input_series:
      - { series: 'swarmstage_aircraft_reasons{reason="rtkStopped"}', values: 0 500 }
    alert_rule_test:
      - { alertname: RtkStopped, eval_time: 0s, exp_alerts: [] }
      - alertname: RtkStopped
        eval_time: 2s
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: "Aircraft without RTK corrections: 500."
              remedy: Check the base station, and its link to the ground station.

  - name: aircraft's reports may take a quarter of a second, but not a whole one
    interval: 2s
    input_series:
      - { series: 'swarmstage_aircraft{state="ready"}', values: 500x90 }
      - { series: 'swarmstage_frame_latency_seconds_bucket{le="0.25"}', values: 0+100x45 4500x44 }
      - { series: 'swarmstage_frame_latency_seconds_bucket{le="1"}', values: 0+100x45 4500x44 }
      - { series: 'swarmstage_frame_latency_seconds_bucket{le="+Inf"}', values: 0+100x90 }
    alert_rule_test:
      - { alertname: HighLatency, eval_time: 90s, exp_alerts: [] }
      - alertname: HighLatency
        eval_time: 3m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: The slowest 1% of frames take 1s or more from ingest to state.
              remedy: Free some CPU on the machines that run ingest and state.

  - name: two states count the same drones once, and a clean ingest does not hide another's loss
    interval: 2s
    input_series:
      - { series: 'swarmstage_drones{status="lost", instance="a"}', values: 13x30 }
      - { series: 'swarmstage_drones{status="lost", instance="b"}', values: 13x30 }
      - { series: 'swarmstage_ingest_packets_total{instance="a"}', values: 0+985x30 }
      - { series: 'swarmstage_ingest_lost_packets_total{instance="a"}', values: 0+15x30 }
      - { series: 'swarmstage_ingest_packets_total{instance="b"}', values: 0+1000x30 }
      - { series: 'swarmstage_ingest_lost_packets_total{instance="b"}', values: 0x30 }
    alert_rule_test:
      - alertname: DronesLost
        eval_time: 2s
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: "Lost drones: 13."
              remedy: The console lists them, with their last positions.
      - alertname: PacketLoss
        eval_time: 1m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: 1.5% of packets are lost.
              remedy: If the kernel drops datagrams, raise net.core.rmem_max. Otherwise check the link to the sender.

  - name: a take-over is named with its machine for five minutes, and the missing standby after half a minute
    interval: 2s
    input_series:
      - { series: 'swarmstage_takeovers_total{service="state", machine="b"}', values: 0x4 1x200 }
      - { series: 'swarmstage_ready_standbys{owner="state"}', values: 1x4 0x200 }
      - { series: 'swarmstage_ready_standbys{owner="safety"}', values: 1x4 0x4 1x200 }
    alert_rule_test:
      - { alertname: TakenOver, eval_time: 8s, exp_alerts: [] }
      - alertname: TakenOver
        eval_time: 10s
        exp_alerts:
          - exp_labels: { severity: warning, service: state, machine: b }
            exp_annotations:
              summary: state on b has taken over.
              remedy: Unless it was handed over, find out why the other one stopped, and start it again.
      - { alertname: TakenOver, eval_time: 6m, exp_alerts: [] }
      - { alertname: NoReadyStandby, eval_time: 18s, exp_alerts: [] }
      - alertname: NoReadyStandby
        eval_time: 40s
        exp_alerts:
          - exp_labels: { severity: warning, owner: state }
            exp_annotations:
              summary: state has no standby that could take over.
              remedy: Start its standby, or check that machine's disk and network.

  - name: a standby that falls behind is named
    interval: 2s
    input_series:
      - { series: 'swarmstage_standby_lag_seconds{service="control-standby"}', values: 0+2x10 }
    alert_rule_test:
      - { alertname: StandbyLagging, eval_time: 10s, exp_alerts: [] }
      - alertname: StandbyLagging
        eval_time: 12s
        exp_alerts:
          - exp_labels: { severity: warning, service: control-standby }
            exp_annotations:
              summary: control-standby is 12s behind.
              remedy: Unless it is copying a large file, check its disk and network.

  - name: the quorum is lost once no machine has it, for longer than an election
    interval: 2s
    input_series:
      - { series: 'swarmstage_jetstream_quorum{machine="a"}', values: 0x30 }
      - { series: 'swarmstage_jetstream_quorum{machine="b"}', values: 0 0 0 1x9 0x20 }
    alert_rule_test:
      - { alertname: NoQuorum, eval_time: 4s, exp_alerts: [] }
      - { alertname: NoQuorum, eval_time: 24s, exp_alerts: [] }
      - alertname: NoQuorum
        eval_time: 40s
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: JetStream has no quorum, so changes are refused.
              remedy: Start the missing NATS nodes, and check their network and disks.

  - name: a service that keeps stalling or fills its heap is named, and one that stalled once is not
    interval: 2s
    input_series:
      - { series: 'swarmstage_event_loop_delay_seconds_bucket{service="state", le="0.25"}', values: 0+10x40 }
      - { series: 'swarmstage_event_loop_delay_seconds_bucket{service="state", le="0.5"}', values: 0+12x40 }
      - { series: 'swarmstage_event_loop_delay_seconds_bucket{service="state", le="+Inf"}', values: 0+12x40 }
      - { series: 'swarmstage_event_loop_delay_seconds_bucket{service="safety", le="0.25"}', values: 0+20x40 }
      - { series: 'swarmstage_event_loop_delay_seconds_bucket{service="safety", le="0.5"}', values: 0 30+20x39 }
      - { series: 'swarmstage_event_loop_delay_seconds_bucket{service="safety", le="+Inf"}', values: 0 30+20x39 }
      - { series: 'swarmstage_heap_used_bytes{service="state"}', values: 95x40 }
      - { series: 'swarmstage_heap_limit_bytes{service="state"}', values: 100x40 }
      - { series: 'swarmstage_heap_used_bytes{service="safety"}', values: 95 50x40 }
      - { series: 'swarmstage_heap_limit_bytes{service="safety"}', values: 100x40 }
    alert_rule_test:
      - alertname: EventLoopSlow
        eval_time: 50s
        exp_alerts:
          - exp_labels: { severity: warning, service: state }
            exp_annotations: { summary: state keeps stalling., remedy: Free some CPU on its machine. }
      - alertname: HeapNearlyFull
        eval_time: 30s
        exp_alerts:
          - exp_labels: { severity: critical, service: state }
            exp_annotations:
              summary: state is running out of memory.
              remedy: Hand it over or restart it, before it fails.
