// The code under generated/ is written by `npm run build` from the .proto files beside this one.

export * from "./generated/swarmstage/v1/backend_pb.ts";
export * from "./generated/swarmstage/v1/bus_pb.ts";
export * from "./generated/swarmstage/v1/control_pb.ts";
export * from "./generated/swarmstage/v1/dmx_pb.ts";
export * from "./generated/swarmstage/v1/flight_pb.ts";
export * from "./generated/swarmstage/v1/groundings_pb.ts";
export * from "./generated/swarmstage/v1/health_pb.ts";
export * from "./generated/swarmstage/v1/health_pb.ts";
export * from "./generated/swarmstage/v1/ingest_pb.ts";
export * from "./generated/swarmstage/v1/lease_pb.ts";
export * from "./generated/swarmstage/v1/programme_pb.ts";
export * from "./generated/swarmstage/v1/readiness_pb.ts";
export * from "./generated/swarmstage/v1/receiver_pb.ts";
export * from "./generated/swarmstage/v1/recording_pb.ts";
export * from "./generated/swarmstage/v1/safety_pb.ts";
export * from "./generated/swarmstage/v1/sequencer_pb.ts";
export * from "./generated/swarmstage/v1/service_pb.ts";
export * from "./generated/swarmstage/v1/show_control_pb.ts";
export * from "./generated/swarmstage/v1/simulator_pb.ts";
export * from "./generated/swarmstage/v1/state_pb.ts";
export * from "./generated/swarmstage/v1/stations_pb.ts";
export * from "./generated/swarmstage/v1/stream_pb.ts";
export * from "./generated/swarmstage/v1/venue_pb.ts";
