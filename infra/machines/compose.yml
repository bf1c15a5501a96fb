# One of three Linux machines. Copy stage.env.example to .env beside this file, fill it in, and run on each machine:
#   docker compose -f infra/machines/compose.yml --profile a up --build -d
# with the profile `a` for the services, `b` for their standbys, or `c` for NATS alone.
# See docs/reference/deployment.md.
name: swarmstage-machine

x-container: &container # Each service offers its files and metrics under the machine's own address, and ingest hears broadcasts.
  network_mode: host
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local

x-environment: &environment
  SWARMSTAGE_NATS: nats://${MACHINE_A:?}:4222,nats://${MACHINE_B:?}:4222,nats://${MACHINE_C:?}:4222
  SWARMSTAGE_NATS_USER: swarmstage
  SWARMSTAGE_NATS_PASSWORD: ${SWARMSTAGE_NATS_PASSWORD:?run node infra/make-env.js infra/machines/.env}
  SWARMSTAGE_ADMIN_TOKEN: ${SWARMSTAGE_ADMIN_TOKEN:?run node infra/make-env.js infra/machines/.env}
  SWARMSTAGE_REQUIRE_AUTH: "true"
  SWARMSTAGE_HOST: 0.0.0.0
  SWARMSTAGE_ALLOWED_HOST:
  SWARMSTAGE_OPS_HOST: ${MACHINE_ADDRESS:?}
  SWARMSTAGE_INSTANCE: ${MACHINE_NAME:?}

x-service: &service
  <<: *container
  build:
    context: ../..
    dockerfile: infra/Dockerfile
  init: true
  tmpfs: [/tmp]
  depends_on: [nats]
  environment: *environment
  volumes: ["data:/data"]

services:
  nats:
    <<: *container
    image: nats:2.12.2-alpine
    user: nobody
    command: [--config, /etc/nats/nats.conf]
    # docker-compose.yml gives the reasons for these.
    environment:
      NATS_NAME: "'${MACHINE_NAME}'"
      NATS_HOST: "'${MACHINE_ADDRESS}'"
      NATS_PASSWORD: "'${SWARMSTAGE_NATS_PASSWORD}'"
      NATS_ROUTES: >-
        ['nats://route:${SWARMSTAGE_NATS_PASSWORD}@${MACHINE_A}:6222',
        'nats://route:${SWARMSTAGE_NATS_PASSWORD}@${MACHINE_B}:6222',
        'nats://route:${SWARMSTAGE_NATS_PASSWORD}@${MACHINE_C}:6222']
      NATS_STORE: "'/var/tmp'"
      NATS_STORE_LIMIT: ${NATS_STORE_LIMIT:?}
      GOGC: "1000"
      GOMEMLIMIT: 512MiB
    volumes: ["../nats/nats.conf:/etc/nats/nats.conf:ro", "nats:/var/tmp"]

  ingest: { <<: *service, profiles: [a, b], command: [service, ingest] }
  viewer-gateway: { <<: *service, profiles: [a, b], command: [service, viewer-gateway] }

  state: { <<: *service, profiles: [a], command: [service, state] }
  sequencer: { <<: *service, profiles: [a], command: [service, sequencer] }
  safety: { <<: *service, profiles: [a], command: [service, safety] }
  control: { <<: *service, profiles: [a], command: [service, control] }
  simulator: { <<: *service, profiles: [a], command: [service, simulator] }

  state-standby: { <<: *service, profiles: [b], command: [service, state, --standby] }
  sequencer-standby: { <<: *service, profiles: [b], command: [service, sequencer, --standby] }
  safety-standby: { <<: *service, profiles: [b], command: [service, safety, --standby] }
  control-standby: { <<: *service, profiles: [b], command: [service, control, --standby] }

volumes:
  data:
  nats:
