# `node infra/make-env.js` once, then `docker compose up --build`. Open http://localhost:8080, sign in with the admin
# token in .env, and send LDLink to UDP port 14555. The dashboard is at http://localhost:3000.
# `--profile cluster` adds a standby for each service that owns data, and two more gateways behind port 8088.
# See docs/reference/deployment.md.
name: swarmstage

x-environment: &environment
  SWARMSTAGE_NATS: nats://nats:4222,nats://nats-2:4222,nats://nats-3:4222
  SWARMSTAGE_NATS_USER: swarmstage
  SWARMSTAGE_NATS_PASSWORD: ${SWARMSTAGE_NATS_PASSWORD:?run node infra/make-env.js, or set it in .env to random letters and digits}
  SWARMSTAGE_REQUIRE_AUTH: "true"
  # /metrics, and the file ports of the sequencer and control, for other containers. These ports are not published.
  SWARMSTAGE_OPS_HOST: 0.0.0.0

x-gateway-environment: &gateway-environment
  <<: *environment
  SWARMSTAGE_HOST: 0.0.0.0
  # Without a value, a variable is passed on from the shell or .env.
  SWARMSTAGE_ALLOWED_HOST:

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
  # `swarmstage check` and `send` unpack a show here, and the rest of the container is read-only.
  tmpfs: [/tmp]
  depends_on: [nats, nats-2, nats-3]

x-gateway: &gateway
  <<: *service
  command: [service, viewer-gateway]
  healthcheck:
    <<: *healthcheck
    test: [CMD, node, infra/ready.js, "9463"]

x-standby: &standby
  <<: *service
  profiles: [cluster]
  volumes: ["standby-data:/data"]

# Ports of their own, since with host networking two of them share an address with the service that they stand by for.
x-standby-environment: &standby-environment
  <<: *environment
  SWARMSTAGE_OPS_PORT: "9471"

# Three nodes, with or without the profile. A lone node's JetStream cannot join a cluster, and a clustered one cannot work
# alone, so this is what keeps one history of the data when the profile comes or goes.
# Never published: whoever is on the bus is above every role.
x-nats: &nats
  <<: *container
  image: nats:2.12.2-alpine
  user: nobody
  command: [--config, /etc/nats/nats.conf]
  healthcheck:
    <<: *healthcheck
    test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8222/healthz"]

# NATS parses a variable as configuration. Without the inner quotes, a password like 12k would be a number.
x-nats-environment: &nats-environment
  NATS_HOST: "'0.0.0.0'"
  NATS_PASSWORD: "'${SWARMSTAGE_NATS_PASSWORD:-}'"
  NATS_ROUTES: >-
    ['nats://route:${SWARMSTAGE_NATS_PASSWORD:-}@nats:6222',
    'nats://route:${SWARMSTAGE_NATS_PASSWORD:-}@nats-2:6222',
    'nats://route:${SWARMSTAGE_NATS_PASSWORD:-}@nats-3:6222']
  # A new volume takes its rights from the folder that it covers, and `nobody` may write to this one.
  NATS_STORE: "'/var/tmp'"
  NATS_STORE_LIMIT: ${NATS_STORE_LIMIT:-1TB}
  # Its heap is so small that by default it would collect it every few frames. Copying a large file makes it grow.
  GOGC: "1000"
  GOMEMLIMIT: 512MiB

services:
  nats:
    <<: *nats
    environment:
      <<: *nats-environment
      NATS_NAME: nats
    volumes: ["./infra/nats/nats.conf:/etc/nats/nats.conf:ro", "nats:/var/tmp"]

  nats-2:
    <<: *nats
    environment:
      <<: *nats-environment
      NATS_NAME: nats-2
    volumes: ["./infra/nats/nats.conf:/etc/nats/nats.conf:ro", "nats-2:/var/tmp"]

  nats-3:
    <<: *nats
    environment:
      <<: *nats-environment
      NATS_NAME: nats-3
    volumes: ["./infra/nats/nats.conf:/etc/nats/nats.conf:ro", "nats-3:/var/tmp"]

  ingest:
    <<: *service
    command: [service, ingest, --instance, ingest]
    environment:
      <<: *environment
      SWARMSTAGE_DEMO:
      SWARMSTAGE_DEMO_DRONES:
      SWARMSTAGE_DMX_ARTNET_PORT:
      SWARMSTAGE_DMX_SACN_PORT:
    # Large fleets need a 4 MB receive buffer, which only the host can allow: sysctl -w net.core.rmem_max=4194304
    # Nothing listens for Art-Net (DMX and timecode), sACN or OSC until it is turned on in the console.
    ports: ["14555:14555/udp", "${TIMECODE_PORT:-6454}:6454/udp", "${SACN_PORT:-5568}:5568/udp"]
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
    environment:
      <<: *environment
      # A port is published to one container, and DMX comes to this one too.
      SWARMSTAGE_TIMECODE_LISTENER: ingest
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

  control:
    <<: *service
    command: [service, control, --instance, control]
    environment:
      <<: *environment
      SWARMSTAGE_ADMIN_TOKEN: ${SWARMSTAGE_ADMIN_TOKEN:?run node infra/make-env.js, or set it in .env to random letters and digits}
    volumes: ["data:/data"]
    healthcheck:
      <<: *healthcheck
      test: [CMD, node, infra/ready.js, "9466"]

  simulator:
    <<: *service
    command: [service, simulator, --instance, simulator]
    environment: *environment
    volumes: ["data:/data"]
    healthcheck:
      <<: *healthcheck
      test: [CMD, node, infra/ready.js, "9467"]

  viewer-gateway:
    <<: *gateway
    environment: *gateway-environment
    ports: ["${PUBLISH_ADDRESS:-0.0.0.0}:8080:8080", "${OSC_PORT:-9000}:9000/udp"]

  state-standby:
    <<: *standby
    command: [service, state, --standby, --instance, state-standby]
    environment: *standby-environment
    healthcheck:
      <<: *healthcheck
      test: [CMD, node, infra/ready.js, "9472"]

  sequencer-standby:
    <<: *standby
    command: [service, sequencer, --standby, --instance, sequencer-standby]
    environment:
      <<: *standby-environment
      SWARMSTAGE_TIMECODE_LISTENER: ingest
    healthcheck:
      <<: *healthcheck
      test: [CMD, node, infra/ready.js, "9474"]

  safety-standby:
    <<: *standby
    command: [service, safety, --standby, --instance, safety-standby]
    environment: *standby-environment
    healthcheck:
      <<: *healthcheck
      test: [CMD, node, infra/ready.js, "9475"]

  control-standby:
    <<: *standby
    command: [service, control, --standby, --instance, control-standby]
    environment:
      <<: *standby-environment
      SWARMSTAGE_ADMIN_TOKEN: ${SWARMSTAGE_ADMIN_TOKEN:-}
    healthcheck:
      <<: *healthcheck
      test: [CMD, node, infra/ready.js, "9476"]

  # These believe X-Forwarded-For, so only the proxy may reach them.
  gateway-a: &proxied-gateway
    <<: *gateway
    profiles: [cluster]
    environment:
      <<: *gateway-environment
      SWARMSTAGE_TRUST_PROXY: "true"

  gateway-b: *proxied-gateway

  proxy:
    <<: *container
    image: haproxy:3.2.6-alpine
    profiles: [cluster]
    depends_on: [gateway-a, gateway-b]
    command: [-f, /usr/local/etc/haproxy/haproxy.cfg]
    ports: ["${PUBLISH_ADDRESS:-0.0.0.0}:8088:8088"]
    volumes: ["./infra/proxy/haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro"]
    healthcheck:
      <<: *healthcheck
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8088/healthz"]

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
  standby-data:
  nats:
  nats-2:
  nats-3:
  prometheus:
  grafana:
