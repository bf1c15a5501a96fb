import { RequestFailure } from "#core/errors/request-failure.ts";

export function busDown(service: string): RequestFailure {
  return new RequestFailure(503, `The bus is down, so ${service} cannot be reached. Check that NATS is running.`);
}
