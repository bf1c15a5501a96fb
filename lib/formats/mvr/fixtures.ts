import { rigFileMessages as messages } from "#contract/messages/rig-files.ts";
import type { Profile } from "#model/lighting/profile.ts";
import { type DmxAddress, type Fixture, UNIVERSE_SLOTS } from "#model/lighting/rig.ts";
import { colorOf } from "../gdtf/colors.ts";
import { type ImportJob, reasonOfLoss } from "../gdtf/import-job.ts";
import type { XmlElement } from "../gdtf/xml-tree.ts";
import { labelOf, type PlacedFixture } from "./scene.ts";

/** sACN's last. */
const MOST_UNIVERSE = 63_999;

/** `profile` is a name alone if the profile could not be read. The id is the file's, and may be empty or repeated. */
export function fixtureOf({ element, transform }: PlacedFixture, profile: Profile | string, job: ImportJob): Fixture {
  const text = (tag: string) => element.child(tag)?.text ?? "";
  const isTrue = (tag: string) => /^(true|1)$/i.test(text(tag));
  function unlessBroken<Value>(read: () => Value): Value | undefined {
    try {
      return read();
    } catch (error) {
      job.note(messages.rigValueIgnored({ name: labelOf(element), reason: reasonOfLoss(error) }));
      return undefined;
    }
  }

  const modes = typeof profile === "string" ? [] : profile.modes;
  const wanted = text("GDTFMode");
  const mode =
    modes.find(({ name }) => name === wanted) ??
    modes.find(({ name }) => name.toLowerCase() === wanted.toLowerCase() || (wanted === "" && modes.length === 1));
  job.spend("parts", mode?.parts.length ?? 1);
  const addresses = inBreakOrder(element.all("Addresses", "Address"), mode?.footprints.length).map(
    (address) => (address && unlessBroken(() => addressOf(address))) ?? null,
  );
  const color = unlessBroken(() => colorOf(element.child("Color") ?? element, text("Color")));
  return {
    id: element.get("uuid"),
    name: element.get("name"),
    number: text("FixtureID"),
    profile: typeof profile === "string" ? profile : profile.name,
    mode: mode?.name ?? wanted,
    addresses,
    transform,
    // Writers with no colour to give write white, or black.
    ...(color?.some((level) => level > 0) && color.some((level) => level < 0.99) && { color }),
    ...(isTrue("DMXInvertPan") && { invertPan: true }),
    ...(isTrue("DMXInvertTilt") && { invertTilt: true }),
  };
}

/** MVR counts breaks from 0. Some writers copy GDTF's numbers instead, and those are paired in order. */
function inBreakOrder(addresses: XmlElement[], breaks = addresses.length): Array<XmlElement | undefined> {
  const numberOf = (address: XmlElement) => Number(address.get("break")) || 0;
  const numbered = new Map(addresses.map((address) => [numberOf(address), address]));
  const sorted = addresses.toSorted((a, b) => numberOf(a) - numberOf(b));
  const isFromZero = numbered.size === addresses.length && (numbered.has(0) || addresses.length < breaks);
  return Array.from({ length: Math.max(breaks, 1) }, (_, index) => (isFromZero ? numbered.get(index) : sorted[index]));
}

/** `universe.slot`, or one number that counts on through the universes. 0 is unpatched. */
function addressOf(element: XmlElement): DmxAddress | null {
  const { text } = element;
  if (/^(0*|\d+\.0+)$/.test(text)) return null;
  const [, first, slot] = /^(\d+)(?:\.(\d+))?$/.exec(text) ?? [];
  const universe = slot ? Number(first) : Math.ceil(Number(first) / UNIVERSE_SLOTS);
  const address = slot ? Number(slot) : ((Number(first) - 1) % UNIVERSE_SLOTS) + 1;
  if (universe >= 1 && universe <= MOST_UNIVERSE && address <= UNIVERSE_SLOTS) return { universe, address };
  throw element.badValue("Address", text);
}
