import { runtimeMessages } from "#contract/messages/runtime.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";

export function busDown(service: string): RequestFailure {
  return new RequestFailure(503, runtimeMessages.busDown({ service }));
}
