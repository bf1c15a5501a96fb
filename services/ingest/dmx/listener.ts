import { isIPv4 } from "node:net";
import type { MessageInitShape } from "@bufbuild/protobuf";
import type { ReceiverSettings } from "#contract/api/config-schemas.ts";
import { type DmxDropReason, HIGHEST_UNIVERSE } from "#contract/limits/dmx-limits.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { nowMs } from "#core/time/clock.ts";
import { readArtNet, writePollReplies } from "#formats/art-net/art-dmx.ts";
import { readArtTimecode } from "#formats/art-net/art-timecode.ts";
import { multicastGroupOf, readSacn } from "#formats/sacn/sacn.ts";
import type { DmxReportSchema } from "#proto";
import { AddressSet } from "#runtime/network/address-set.ts";
import { nameOf, type PortSettings, placeOf, UdpPort } from "#runtime/network/udp-port.ts";
import type { Target } from "#runtime/network/udp-target.ts";
import { isWildcard, type OwnInterface, ownInterfaces } from "../network/addresses.ts";
import { type Origin, plainAddress } from "../network/origin.ts";
import { enlargeReceiveBuffer } from "../network/receive-buffer.ts";
import type { DmxPortField } from "./dmx-settings.ts";
import { broadcastSockets, GroupSockets, multicastSockets } from "./group-sockets.ts";
import { LevelPublisher, type PublishLevels } from "./level-publisher.ts";
import { PollLimiter } from "./poll-limiter.ts";
import { type MergeRules, UniverseTable } from "./universe-table.ts";

const TICK_MS = 100;
/** Enough for ten senders. It keeps a flood from the thread that receives drones. */
const MOST_TIMECODES_PER_TICK = 30;
const TIMECODE_BYTES = 19;
/** Joined and announced while the rig has none, so that a desk can be tried first. */
const FIRST_UNIVERSES = [1, 2, 3, 4];

export interface ListenerPlan {
  settings: MergeRules & Pick<ReceiverSettings, DmxPortField | "udpBind" | "enableInput" | "allowedSenders">;
  /** Where it listens on the sequencer's behalf. */
  timecode: PortSettings;
  rigUniverses: number[];
  stageName: string;
}

export interface ListenerStatus {
  ports: Partial<Record<DmxPortField | "timecode", number | undefined>>;
  failures: Partial<Record<DmxPortField, CodedMessage | undefined>>;
  groupFailure?: GroupSockets["failure"];
  silentUniverses: number[];
}

export type RelayTimecode = (datagram: Uint8Array, origin: Origin) => unknown;

/** The Art-Net and sACN ports, and what comes to them. Calls to `configure` must not overlap. */
export class DmxListener {
  readonly #artnet = new UdpPort("Art-Net", (...got) => this.#hearArtNetPort(...got), { isShared: true });
  readonly #sacn = new UdpPort("sACN", (...got) => this.#hearSacn(...got), { isShared: true });
  /** Open only if timecode has another address or port than DMX. */
  readonly #timecode = new UdpPort("timecode", (...got) => this.#hearTimecodePort(...got), { isShared: true });
  readonly #broadcasts = new GroupSockets((...got) => this.#hearArtNet(...got));
  readonly #multicasts = new GroupSockets((...got) => this.#hearSacn(...got));
  readonly #table: UniverseTable;
  readonly #publisher: LevelPublisher;
  readonly #relayTimecode: RelayTimecode;
  readonly #polls = new PollLimiter();
  readonly #dropped: Partial<Record<DmxDropReason, number>> = {};
  #plan: ListenerPlan;
  #allowed: AddressSet | undefined;
  #interfaces: OwnInterface[] = [];
  #announced: number[] = [];
  #packets = 0;
  #timecodesThisTick = 0;

  constructor(plan: ListenerPlan, publish: PublishLevels, relayTimecode: RelayTimecode) {
    this.#plan = plan;
    this.#table = new UniverseTable(plan.settings);
    this.#publisher = new LevelPublisher(this.#table, publish);
    this.#relayTimecode = relayTimecode;
    setInterval(() => {
      this.#timecodesThisTick = 0;
      this.#table.age(nowMs());
      this.#publisher.offer();
    }, TICK_MS);
  }

  /** Call it once a second too: it tries again what has failed, and repeats the levels. */
  async configure(plan: ListenerPlan): Promise<ListenerStatus> {
    const { settings, timecode, rigUniverses } = plan;
    const { udpBind: bind, allowedSenders } = settings;
    this.#plan = plan;
    this.#allowed = allowedSenders.length > 0 ? new AddressSet(allowedSenders) : undefined;
    this.#interfaces = ownInterfaces();
    this.#table.configure(settings);
    this.#table.wanted = new Set(rigUniverses);
    const universes = rigUniverses.length > 0 ? rigUniverses : FIRST_UNIVERSES;
    this.#announced = universes.flatMap((universe) => this.#table.artnetUniverseOf(universe) ?? []);

    const at = (port: number | null): PortSettings => ({ enabled: port !== null, bind, port: port ?? 0 });
    const artnet = await open(this.#artnet, at(settings.dmxArtnetPort));
    const sacn = await open(this.#sacn, at(settings.dmxSacnPort));
    const isOneSocket = artnet !== undefined && placeOf(timecode) === placeOf(at(artnet.port));
    await this.#timecode.keepAt({ ...timecode, enabled: timecode.enabled && !isOneSocket });
    const groups = universes.filter((universe) => universe <= HIGHEST_UNIVERSE.sacn).map(multicastGroupOf);
    await this.#broadcasts.keep(artnet ? broadcastSockets(artnet, this.#interfaces, process.platform) : []);
    await this.#multicasts.keep(sacn ? multicastSockets(sacn, groups, this.#interfaces, process.platform) : []);

    // These are not silent: they are no longer listened to.
    const isOpen = { artnet, sacn };
    this.#table.forget(({ protocol, address }) => !isOpen[protocol] || !this.#isAllowed(address));
    this.#publisher.repeat();
    return {
      ports: {
        dmxArtnetPort: artnet?.port,
        dmxSacnPort: sacn?.port,
        timecode: isOneSocket ? artnet.port : this.#timecode.number,
      },
      failures: { dmxArtnetPort: this.#artnet.failure?.reason, dmxSacnPort: this.#sacn.failure?.reason },
      groupFailure: this.#multicasts.failure ?? this.#broadcasts.failure,
      // A desk rightly stops sending what is no longer joined or announced.
      silentUniverses: this.#table.silentUniverses().filter((universe) => universes.includes(universe)),
    };
  }

  report(): Omit<MessageInitShape<typeof DmxReportSchema>, "$typeName" | "$unknown"> {
    return { packets: this.#packets, dropped: this.#dropped, universes: this.#table.report(nowMs()) };
  }

  // Of two sockets on one port, the system gives a packet to the one with the narrower address. So each also serves
  // the other's purpose, if that one listens on all interfaces.
  #hearArtNetPort(datagram: Uint8Array, origin: Origin): void {
    const { timecode, settings } = this.#plan;
    const servesTimecode = timecode.enabled && timecode.port === settings.dmxArtnetPort;
    if (servesTimecode && (timecode.bind === settings.udpBind || isWildcard(timecode.bind)))
      this.#hearTimecode(datagram, origin);
    this.#hearArtNet(datagram, origin);
  }

  #hearTimecodePort(datagram: Uint8Array, origin: Origin): void {
    const { timecode, settings } = this.#plan;
    this.#hearTimecode(datagram, origin);
    if (timecode.port === settings.dmxArtnetPort && isWildcard(settings.udpBind)) this.#hearArtNet(datagram, origin);
  }

  /** The sequencer has its own list of allowed senders. */
  #hearTimecode(datagram: Uint8Array, { address, port }: Origin): void {
    if (!readArtTimecode(datagram) || ++this.#timecodesThisTick > MOST_TIMECODES_PER_TICK) return;
    this.#relayTimecode(new Uint8Array(datagram.subarray(0, TIMECODE_BYTES)), { address, port });
  }

  #hearArtNet(datagram: Uint8Array, origin: Origin): void {
    const packet = readArtNet(datagram);
    if (packet.kind === "timecode" || !this.#admits(origin)) return;
    const address = plainAddress(origin.address);
    if (packet.kind === "dmx") this.#count(this.#table.takeArtDmx(packet, { address, port: origin.port }, nowMs()));
    else if (packet.kind === "sync") this.#table.takeArtSync(address, nowMs());
    else if (packet.kind === "poll") this.#answerPoll(origin);
    else if (packet.kind === "malformed") this.#count("malformed");
    this.#publisher.offer();
  }

  #hearSacn(datagram: Uint8Array, origin: Origin): void {
    if (!this.#admits(origin)) return;
    const packet = readSacn(datagram);
    if (packet.kind === "data") this.#count(this.#table.takeSacn(packet, plainAddress(origin.address), nowMs()));
    else if (packet.kind === "malformed") this.#count("malformed");
    this.#publisher.offer();
  }

  /** The socket may not broadcast, so the system refuses an asker that is not one machine. */
  #answerPoll(asker: Origin): void {
    const { socket } = this.#artnet;
    if (!socket || asker.port === 0 || !this.#polls.admits(nameOf(asker), nowMs())) return;
    const address = addressFor(asker.address, socket.address().address, this.#interfaces);
    const replies = writePollReplies({ address, name: this.#plan.stageName, universes: this.#announced });
    this.#polls.count(replies.length);
    for (const reply of replies) socket.send(reply, asker.port, asker.address, () => {});
  }

  #admits({ address }: Origin): boolean {
    if (!this.#plan.settings.enableInput) return false;
    this.#packets++;
    const isAllowed = this.#isAllowed(address);
    if (!isAllowed) this.#count("notAllowed");
    return isAllowed;
  }

  #isAllowed(address: string): boolean {
    return this.#plan.settings.enableInput && (this.#allowed?.has(address) ?? true);
  }

  #count(reason: DmxDropReason | undefined): void {
    if (reason) this.#dropped[reason] = (this.#dropped[reason] ?? 0) + 1;
  }
}

/** Returns where it listens, if it does. */
async function open(port: UdpPort, settings: PortSettings): Promise<Target | undefined> {
  const before = port.socket;
  await port.keepAt(settings);
  const { socket } = port;
  if (socket && socket !== before) enlargeReceiveBuffer(socket, process.platform);
  return socket && { host: socket.address().address, port: socket.address().port };
}

/** The IPv4 address to which this asker should send. */
function addressFor(asker: string, bound: string, own: OwnInterface[]): string {
  if (isIPv4(bound) && !isWildcard(bound)) return bound;
  const candidates = own.filter(({ address }) => isIPv4(address));
  const near = candidates.find(({ cidr }) => cidr && new AddressSet([cidr]).has(asker));
  return (near ?? candidates.find(({ address }) => !address.startsWith("127.")))?.address ?? "0.0.0.0";
}
