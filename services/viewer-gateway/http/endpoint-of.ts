import type { FastifyRequest } from "fastify";
import type { Endpoint } from "#contract/endpoints/define-endpoints.ts";
import { ENDPOINTS, type EndpointName } from "#contract/endpoints/table.ts";

declare module "fastify" {
  interface FastifyContextConfig {
    endpoint?: EndpointName;
  }
}

/** By the route that was matched, so that no other spelling of a path gets another policy. */
export function endpointOf({ routeOptions }: FastifyRequest): Endpoint & { name: EndpointName } {
  const name = routeOptions.config.endpoint;
  if (!name) throw new TypeError(`${routeOptions.url} is not in the endpoint table.`);
  const endpoint: Endpoint = ENDPOINTS[name];
  return { ...endpoint, name };
}

export function isReading({ method }: FastifyRequest): boolean {
  return method === "GET" || method === "HEAD";
}
