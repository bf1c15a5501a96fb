import { isIP } from "node:net";
import { InvalidArgumentError, type Option } from "commander";
import { DMX_PORTS } from "#contract/limits/dmx-limits.ts";
import { MOST_ALLOWED_SENDERS, SHOW_CONTROL_PORTS } from "#contract/limits/service-defaults.ts";
import { addToList, flag, integerIn, MAX_PORT } from "../flags/parsers.ts";

/** The flags of DMX, timecode and OSC. */
export function showControlFlags(): Option[] {
  return [
    flag(
      "--dmx-artnet-port <port>",
      `receive Art-Net DMX on this UDP port, usually ${DMX_PORTS.artnet} (default: off)`,
      portOrOff,
    ),
    flag(
      "--dmx-sacn-port <port>",
      `receive sACN on this UDP port, usually ${DMX_PORTS.sacn} (default: off)`,
      portOrOff,
    ),
    flag(
      "--timecode-port <port>",
      `receive Art-Net timecode on this UDP port, usually ${SHOW_CONTROL_PORTS.timecode} (default: off)`,
      portOrOff,
    ),
    flag("--timecode-bind <address>", "address that timecode listens on (default: all interfaces)", address),
    flag("--timecode-allow <addresses>", "addresses and ranges that may send timecode (default: all)", ranges),
    flag("--timecode-stream <id>", "the timecode stream to follow (default: 0)", integerIn(0, 255)),
    flag(
      "--timecode-listener <service>",
      "have ingest listen for timecode even while DMX is off (default: auto)",
    ).choices(["auto", "ingest"]),
    flag("--osc-port <port>", "receive OSC on this UDP port (default: off)", portOrOff),
    flag("--osc-bind <address>", "address that OSC listens on (default: all interfaces)", address),
    flag("--osc-allow <addresses>", "addresses and ranges that may send OSC (default: none)", ranges),
  ];
}

function portOrOff(text: string): number | "off" {
  return /^\s*(off)?\s*$/i.test(text) ? "off" : integerIn(0, MAX_PORT)(text);
}

function address(text: string): string {
  if (!isIP(text) || text.includes("%")) throw new InvalidArgumentError("Give an IP address, such as 127.0.0.1.");
  return text;
}

function ranges(text: string, before: string[] | undefined): string[] {
  const list = addToList(text, before);
  if (list.length > MOST_ALLOWED_SENDERS || !list.every(isAddressOrRange)) {
    throw new InvalidArgumentError(
      `Give up to ${MOST_ALLOWED_SENDERS} IP addresses or ranges, like 192.168.1.20,10.0.0.0/24.`,
    );
  }
  return list;
}

function isAddressOrRange(text: string): boolean {
  const [, host = "", bits = "0"] = /^([^/%]+)(?:\/(0|[1-9]\d*))?$/.exec(text) ?? [];
  return isIP(host) !== 0 && Number(bits) <= (isIP(host) === 4 ? 32 : 128);
}
