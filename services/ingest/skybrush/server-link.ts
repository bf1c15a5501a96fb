import { connect, type Socket } from "node:net";
import type { SkybrushServer } from "#contract/api/config-schemas.ts";
import type { LinkState, SkybrushFault } from "#contract/limits/skybrush-limits.ts";
import { codeOf } from "#core/errors/caught.ts";
import { nowMs } from "#core/time/clock.ts";
import { type FleetOutput, FleetReader } from "#formats/flockwave/fleet-reader.ts";
import { type Request, requestLine } from "#formats/flockwave/requests.ts";
import { FlockwaveSession } from "#formats/flockwave/session.ts";
import { formatTarget } from "#runtime/network/udp-target.ts";

/** In ticks. Checking a password is slow on purpose, and the server has a show to run. */
const RETRY_AFTER = { failure: 1, refusal: 5 };

/** What has happened on a link since it was last asked, and how it stands. */
export interface LinkReport {
  address: string;
  state: LinkState;
  /** Why it is down: the system's error code, `closed` or `silent`. */
  reason: string;
  /** Since the server's latest message or, without one, since it was added. */
  ageMs: number;
  lines: number;
  bytes: number;
  faults: Partial<Record<SkybrushFault, number>>;
}

/** The connection to one Skybrush Server. It is made again for ever. */
export class ServerLink {
  readonly server: SkybrushServer;
  readonly fleet: FleetReader;
  readonly #silenceMs: number;
  #connection: { socket: Socket; session: FlockwaveSession; startedAtMs: number } | undefined;
  #state: LinkState = "connecting";
  #reason = "";
  #heardAtMs = nowMs();
  #ticksToRetry = 0;
  #counts: Pick<LinkReport, "lines" | "bytes" | "faults"> = { lines: 0, bytes: 0, faults: {} };

  /** A server that sends no message for `silenceMs`, though it is asked at every tick, is taken for dead. */
  constructor(server: SkybrushServer, silenceMs: number, output: Omit<FleetOutput, "fault">) {
    this.server = server;
    this.#silenceMs = silenceMs;
    this.fleet = new FleetReader(formatTarget(server), { ...output, fault: (reason) => this.#countFault(reason) });
    this.#connect();
  }

  /** Call it once a second. */
  tick(): void {
    if (!this.#connection) {
      if (--this.#ticksToRetry <= 0) this.#connect();
      return;
    }
    const { socket, session, startedAtMs } = this.#connection;
    if (nowMs() - (session.heardAtMs ?? startedAtMs) > this.#silenceMs) this.#drop("silent");
    else if (!socket.connecting && !socket.writableNeedDrain) session.poll(nowMs());
  }

  takeReport(): LinkReport {
    const counts = this.#counts;
    this.#counts = { lines: 0, bytes: 0, faults: {} };
    const ageMs = nowMs() - this.#heardAtMs;
    return { address: formatTarget(this.server), state: this.#state, reason: this.#reason, ageMs, ...counts };
  }

  close(): void {
    this.#connection?.socket.destroy();
    this.#connection = undefined;
  }

  /** The only code that writes to a Skybrush Server. It takes no body, only the name of one in the fixed list. */
  #send(request: Request): void {
    this.#connection?.socket.write(requestLine(request));
  }

  #connect(): void {
    const { host, port } = this.server;
    const socket = connect({ host, port, noDelay: true });
    const session = new FlockwaveSession(this.fleet, this.server, {
      request: (request) => this.#send(request),
      line: () => this.#counts.lines++,
      fault: (reason) => this.#countFault(reason),
    });
    this.#connection = { socket, session, startedAtMs: nowMs() };
    const drop = (reason: string): void => {
      if (this.#connection?.socket === socket) this.#drop(reason);
    };
    socket
      .on("connect", () => session.open(nowMs()))
      .on("data", (chunk: Buffer) => this.#read(session, chunk))
      .on("error", (error) => drop(codeOf(error) ?? "closed"))
      .on("close", () => drop("closed"));
  }

  /** Whatever accepts a connection is not yet a Skybrush Server. It is connected once a message could be read. */
  #read(session: FlockwaveSession, chunk: Buffer): void {
    this.#counts.bytes += chunk.length;
    session.read(chunk, nowMs());
    if (session.heardAtMs === undefined) return;
    this.#heardAtMs = session.heardAtMs;
    this.#state = session.signInFault ?? "connected";
  }

  #drop(reason: string): void {
    const session = this.#connection?.session;
    session?.close();
    this.close();
    // A server may hang up on a client that has not signed in, and then that is the cause.
    this.#state = session?.signInFault ?? "down";
    this.#reason = reason;
    this.#ticksToRetry = session?.signInFault ? RETRY_AFTER.refusal : RETRY_AFTER.failure;
  }

  #countFault(reason: SkybrushFault): void {
    const { faults } = this.#counts;
    faults[reason] = (faults[reason] ?? 0) + 1;
  }
}
