#!/bin/sh
# Makes the variables of nats.conf from those of stage.env. docker-compose.yml gives the reasons for their values.
set -eu
route="nats://route:${SWARMSTAGE_NATS_PASSWORD:?Set it in stage.env}"
export NATS_NAME="'$MACHINE_NAME'"
export NATS_HOST="'$MACHINE_ADDRESS'"
export NATS_PASSWORD="'$SWARMSTAGE_NATS_PASSWORD'"
export NATS_ROUTES="['$route@$MACHINE_A:6222', '$route@$MACHINE_B:6222', '$route@$MACHINE_C:6222']"
export NATS_STORE="'$STATE_DIRECTORY'"
export GOGC=1000 GOMEMLIMIT=512MiB
exec nats-server "$@"
