# `docker compose up --build`, then open http://localhost:8080 and send LDLink to UDP port 14555.
# The dashboard is at http://localhost:3000.
# For the demo show, set SWARMSTAGE_DEMO=true in the shell or in .env.
name: swarmstage

x-environment: &environment
  SWARMSTAGE_NATS: nats://nats:4222
  # /metrics for other containers. These ports are not published.
  SWARMSTAGE_OPS_HOST: 0.0.0.0

x-healthcheck: &healthcheck
  interval: 10s
  timeout: 5s
  retries: 3
  start_period: 20s

x-container: &container
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local

x-service: &service
  <<: *container
  build:
    context: .
    dockerfile: infra/Dockerfile
  init: true
  depends_on: [nats]

services:
  # Not published: whoever reaches NATS can write to the stage.
  nats:
    <<: *container
    image: nats:2.12.2-alpine
    user: nobody
    command: [--http_port, "8222"]
    healthcheck:
      <<: *healthcheck
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8222/healthz"]

  ingest:
    <<: *service
    command: [service, ingest, --instance, ingest]
    environment:
      <<: *environment
      # Without a value, a variable is passed on from the shell or .env.
      SWARMSTAGE_DEMO:
      SWARMSTAGE_DEMO_DRONES:
    # Large fleets need a 4 MB receive buffer, which only the host can allow: sysctl -w net.core.rmem_max=4194304
    ports: ["14555:14555/udp"]
    volumes: ["data:/data"]
    healthcheck:
      <<: *healthcheck
      test: [CMD, node, infra/ready.js, "9461"]

  state:
    <<: *service
    command: [service, state, --instance, state]
    environment: *environment
    volumes: ["data:/data"]
    healthcheck:
      <<: *healthcheck
      test: [CMD, node, infra/ready.js, "9462"]

  sequencer:
    <<: *service
    command: [service, sequencer, --instance, sequencer]
    environment: *environment
    volumes: ["data:/data"]
    healthcheck:
      <<: *healthcheck
      test: [CMD, node, infra/ready.js, "9464"]

  safety:
    <<: *service
    command: [service, safety, --instance, safety]
    environment: *environment
    volumes: ["data:/data"]
    healthcheck:
      <<: *healthcheck
      test: [CMD, node, infra/ready.js, "9465"]

  viewer-gateway:
    <<: *service
    command: [service, viewer-gateway]
    environment:
      <<: *environment
      SWARMSTAGE_HOST: 0.0.0.0
      SWARMSTAGE_ALLOWED_HOST:
    # Loopback only, since there is no sign-in.
    ports: ["127.0.0.1:8080:8080"]
    healthcheck:
      <<: *healthcheck
      test: [CMD, node, infra/ready.js, "9463"]

  prometheus:
    <<: *container
    image: prom/prometheus:v3.5.0
    ports: ["127.0.0.1:9090:9090"]
    volumes: ["./infra/prometheus:/etc/prometheus:ro", "prometheus:/prometheus"]
    healthcheck:
      <<: *healthcheck
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:9090/-/ready"]

  grafana:
    <<: *container
    image: grafana/grafana:12.2.0
    depends_on: [prometheus]
    environment:
      PROMETHEUS_URL: http://prometheus:9090
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/provisioning/dashboards/swarmstage.json
      # Anyone may look and nobody can sign in, so there is no password.
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_AUTH_ANONYMOUS_ORG_ROLE: Viewer
      GF_AUTH_BASIC_ENABLED: "false"
      GF_AUTH_DISABLE_LOGIN_FORM: "true"
      GF_SECURITY_DISABLE_INITIAL_ADMIN_CREATION: "true"
      # Each of these would reach for the internet.
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_ANALYTICS_CHECK_FOR_UPDATES: "false"
      GF_ANALYTICS_CHECK_FOR_PLUGIN_UPDATES: "false"
      GF_NEWS_NEWS_FEED_ENABLED: "false"
      GF_PLUGINS_PLUGIN_ADMIN_ENABLED: "false"
      GF_PLUGINS_PREINSTALL_DISABLED: "true"
      GF_PLUGINS_PUBLIC_KEY_RETRIEVAL_DISABLED: "true"
      GF_SECURITY_DISABLE_GRAVATAR: "true"
      GF_SNAPSHOTS_EXTERNAL_ENABLED: "false"
    ports: ["127.0.0.1:3000:3000"]
    volumes:
      - ./infra/grafana/datasources:/etc/grafana/provisioning/datasources:ro
      - ./infra/grafana/dashboards:/etc/grafana/provisioning/dashboards:ro
      - grafana:/var/lib/grafana
    tmpfs: [/tmp]
    healthcheck:
      <<: *healthcheck
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:3000/api/health"]

volumes:
  data:
  prometheus:
  grafana:
