import type { FastifyReply } from "fastify";
import { LEFT_OUT_HEADER } from "#formats/export/left-out.ts";
import type { Bus } from "#runtime/bus/bus.ts";
import { askFilePort, type FileCall } from "#runtime/service/ask-file-port.ts";
import type { FileService } from "#runtime/service/file-port.ts";

const PASSED_HEADERS = [
  "content-type",
  "content-length",
  "content-disposition",
  "etag",
  "cache-control",
  LEFT_OUT_HEADER,
];

export interface Forwarding extends Omit<FileCall, "signal"> {
  service?: FileService;
}

/** Hands a request to a service's own port, and streams its answer back. Closing the request cancels the work. */
export async function forward(
  bus: Bus,
  reply: FastifyReply,
  { service = "sequencer", ...call }: Forwarding,
): Promise<FastifyReply> {
  const giveUp = new AbortController();
  reply.raw.once("close", () => giveUp.abort());
  if (reply.raw.destroyed) giveUp.abort();
  const answer = await askFilePort(bus, service, { ...call, signal: giveUp.signal });
  for (const name of PASSED_HEADERS) if (answer.headers[name]) reply.header(name, answer.headers[name]);
  return reply.code(answer.statusCode ?? 200).send(answer);
}
