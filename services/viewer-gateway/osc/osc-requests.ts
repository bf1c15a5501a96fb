// What an OSC datagram asks for.

import { fromBuffer, type OscArgOutputOrArray, type OscMessageOutput, type OscPacketOutput } from "osc-min";
import { oscMessages } from "#contract/messages/gateway.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";

const PREFIX = /^\/swarmstage(?=\/|$)/i;
/** Far more than any bundle of commands needs. It bounds the work that one datagram can cause. */
const MOST_BYTES = 8192;
const LONGEST_QUOTE = 120;
/** A 32-bit float has no more digits than this: 2.1 arrives as 2.0999999. */
const FLOAT_DIGITS = 7;

export type OscAction =
  { verb: "play" | "pause" | "stop" } | { verb: "seek"; timeS: number } | { verb: "cue"; cue: string };

/** `message` is for people to read. A foreign one is probably meant for another program, and raises no problem. */
export type OscRequest = { message: string } & ({ action: OscAction } | { refusal: CodedMessage; isForeign?: boolean });

type Value = string | number | undefined;

/** In the order of sending. A button's release asks for nothing, and a bundle's time tag is ignored. */
export function readOscRequests(datagram: Uint8Array): OscRequest[] {
  if (datagram.length > MOST_BYTES) return [{ message: "", refusal: oscMessages.oscTooLarge({ most: MOST_BYTES }) }];
  let packet: OscPacketOutput;
  try {
    packet = fromBuffer(datagram);
  } catch {
    return [{ message: "", refusal: oscMessages.oscUnreadable() }];
  }
  return messagesIn(packet).flatMap((message) => requestOf(message) ?? []);
}

function messagesIn(packet: OscPacketOutput): OscMessageOutput[] {
  return packet.oscType === "bundle" ? packet.elements.flatMap(messagesIn) : [packet];
}

function requestOf({ address, args }: OscMessageOutput): OscRequest | undefined {
  const value = plainValueOf(args[0]);
  const message = `${address} ${value ?? ""}`.trim().slice(0, LONGEST_QUOTE);
  const [, word = "", ...rest] = address.replace(PREFIX, "").split("/");
  const verb = word.toLowerCase();
  // A button can send only 1 and 0, so its time or cue is in the address.
  const inAddress = rest.join("/");
  const isReleased = numberOf(value) === 0;

  if ((verb === "play" || verb === "pause" || verb === "stop") && !inAddress) {
    return isReleased ? undefined : { message, action: { verb } };
  }
  if (verb === "seek") {
    if (inAddress && isReleased) return undefined;
    const timeS = numberOf(inAddress || value);
    if (Number.isFinite(timeS)) return { message, action: { verb, timeS } };
    return { message, refusal: oscMessages.oscSeekNeedsTime() };
  }
  if (verb === "cue") {
    if (inAddress ? isReleased : value === 0) return undefined;
    const cue = `${inAddress || (value ?? "")}`;
    if (cue) return { message, action: { verb, cue } };
    return { message, refusal: oscMessages.oscCueNeedsName() };
  }
  const refusal = oscMessages.oscUnknownCommand();
  return { message, refusal, isForeign: !PREFIX.test(address) };
}

function plainValueOf(argument: OscArgOutputOrArray | undefined): Value {
  switch (argument?.type) {
    case "string":
    case "symbol":
    case "character":
      return argument.value;
    case "float":
      return Number(argument.value.toPrecision(FLOAT_DIGITS));
    case "integer":
    case "bigint":
    case "double":
    case "true":
    case "false":
      return Number(argument.value);
    default:
      return undefined;
  }
}

function numberOf(value: Value): number {
  return typeof value === "string" && value.trim() === "" ? Number.NaN : Number(value);
}
