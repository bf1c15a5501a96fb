import type { SkybrushFault } from "#contract/limits/skybrush-limits.ts";
import { hasRoomToParse } from "#runtime/threads/memory-limit.ts";
import type { FleetReader } from "./fleet-reader.ts";
import { type Fields, fieldsOf, listOf, numberOf } from "./json-values.ts";
import { LineSplitter } from "./lines.ts";
import { takeDueNames } from "./preflight.ts";
import type { Request } from "./requests.ts";
import { ServerClock } from "./server-clock.ts";
import { ShowState } from "./show-state.ts";

/** Several times what the longest line of statuses takes. A line of nothing but brackets would take far more. */
const MOST_PARSED_BYTES = 192 * 2 ** 20;

/** A password without a user is a token. */
export interface Credentials {
  user?: string | undefined;
  password?: string | undefined;
}

export interface SessionOutput {
  request(request: Request): void;
  line(): void;
  fault(reason: SkybrushFault): void;
}

/** One connection's conversation in Flockwave, Skybrush Server's protocol. It has no socket and no clock. */
export class FlockwaveSession {
  readonly clock = new ServerClock();
  readonly show = new ShowState(this.clock);
  /** When the latest message that could be read ended. */
  heardAtMs: number | undefined;
  /** The server may go on sending all the same: over TCP it enforces sign-in only if it has been set up to. */
  signInFault: "signInNeeded" | "signInRefused" | undefined;

  readonly #fleet: FleetReader;
  readonly #credentials: Credentials;
  readonly #output: SessionOutput;
  readonly #lines = new LineSplitter();
  #requests = 0;
  #timeRequest: { id: string; atMs: number } | undefined;
  #signInId: string | undefined;

  constructor(fleet: FleetReader, credentials: Credentials, output: SessionOutput) {
    this.#fleet = fleet;
    this.#credentials = credentials;
    this.#output = output;
  }

  open(nowMs: number): void {
    this.#ask("authentication");
    this.poll(nowMs);
  }

  /** Asks for what is never pushed. Call it once a second; the answers also show that the link is alive. */
  poll(nowMs: number): void {
    this.#timeRequest = { id: this.#ask("time"), atMs: nowMs };
    this.#ask("showClock");
    this.#ask("startSettings");
    this.#ask("rtkStatus");
    const names = takeDueNames(this.#fleet.drones.values(), nowMs);
    if (names.length > 0) this.#ask("preflight", names);
  }

  read(chunk: Buffer, nowMs: number): void {
    for (const line of this.#lines.split(chunk)) {
      if (line !== undefined && !/\S/.test(line)) continue;
      this.#output.line();
      if (line === undefined || !hasRoomToParse(line, MOST_PARSED_BYTES)) this.#output.fault("skybrushLineTooLong");
      else this.#readLine(line, nowMs);
    }
  }

  close(): void {
    if (!this.#lines.isInLine) return;
    this.#output.line();
    this.#output.fault("skybrushLineUnfinished");
  }

  #readLine(line: string, nowMs: number): void {
    const message = fieldsOf(parsed(line));
    const body = fieldsOf(message.body);
    if (typeof body.type !== "string" && !message.error) return void this.#output.fault("skybrushNotJson");
    this.heardAtMs = nowMs;
    const { refs } = message;
    if (refs !== undefined && refs === this.#signInId) {
      this.signInFault = body.result === true ? undefined : "signInRefused";
    }
    switch (body.type) {
      case "UAV-INF":
        this.#fleet.readStatuses(body, refs !== undefined, this, nowMs);
        break;
      case "SYS-MSG":
        this.#fleet.readTexts(body, nowMs);
        break;
      case "UAV-PREFLT":
        this.#fleet.readPreflight(body, nowMs);
        break;
      case "CLK-INF":
        this.show.hearClocks(body, nowMs);
        break;
      case "SHOW-CFG":
        this.show.hearStartSettings(body);
        break;
      case "RTK-STAT":
      case "X-RTK-STAT":
        this.show.hearRtk(body, nowMs);
        break;
      case "SYS-TIME":
        this.#hearTime(body, refs, nowMs);
        break;
      case "AUTH-INF":
        this.#signIn(body);
        break;
    }
  }

  #hearTime({ timestamp }: Fields, refs: unknown, nowMs: number): void {
    const asked = this.#timeRequest;
    if (asked && asked.id === refs) this.clock.hear(numberOf(timestamp), asked.atMs, nowMs);
  }

  /** The credentials travel in clear text, so they go only to a server that offers their method, and only once. */
  #signIn({ methods, required }: Fields): void {
    if (this.#signInId !== undefined) return;
    const { user, password = "" } = this.#credentials;
    if (password === "" || !listOf(methods).includes(user ? "basic" : "jwt")) {
      this.signInFault = required === true ? "signInNeeded" : undefined;
    } else if (user) {
      this.#signInId = this.#ask("signInByPassword", [Buffer.from(`${user}:${password}`).toString("base64")]);
    } else {
      this.#signInId = this.#ask("signInByToken", [password]);
    }
  }

  #ask(kind: Request["kind"], texts: readonly string[] = []): string {
    const id = `swarmstage-${++this.#requests}`;
    this.#output.request({ kind, id, texts });
    return id;
  }
}

function parsed(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}
