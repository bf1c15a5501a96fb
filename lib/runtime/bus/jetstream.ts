import { JetStreamApiError, type JetStreamManager, jetstream, jetstreamManager } from "@nats-io/jetstream";
import { type KV, Kvm } from "@nats-io/kv";
import { type ObjectStore, Objm } from "@nats-io/obj";
import { type NatsConnection, PermissionViolationError } from "@nats-io/transport-node";

/** A request that JetStream drops during an election is never answered, so this is also how soon it is tried again. */
const KEYS_TIMEOUT_MS = 1000;
const OBJECTS_TIMEOUT_MS = 5000;
const CLUSTER_REPLICAS = 3;
const API_ERRORS = { notForAccount: 10039, notClustered: 10074, noStream: 10059, wrongRevision: 10071 };

/** A stage's two buckets, on one connection. */
export interface Buckets {
  /** `lease.NAME` and `head.NAME`. Reads are answered by the leader. */
  keys: KV;
  objects: ObjectStore;
  /** For what the object store's own methods do not offer. */
  manager: JetStreamManager;
  objectsName: string;
}

interface Connected {
  /** Unset during an outage. */
  readonly connection: NatsConnection | undefined;
}

/** JetStream, through a carrier that replaces its connection after each outage. Ask for the buckets at every use. */
export class JetStream {
  readonly #carrier: Connected;
  readonly #name: string;
  #opened: { connection: NatsConnection; buckets: Promise<Buckets> } | undefined;
  #exist = false;

  constructor(carrier: Connected, prefix: string) {
    this.#carrier = carrier;
    // A bucket's name has no dots. Underscores are escaped too, so that no two prefixes share one.
    this.#name = prefix.replaceAll("_", "__").replaceAll(".", "_-");
  }

  /** Rejects while NATS is away; and at the first use, which makes them if need be, while JetStream has no leader. */
  async buckets(): Promise<Buckets> {
    const { connection } = this.#carrier;
    if (!connection) throw new Error("NATS is not connected");
    if (this.#opened?.connection !== connection) this.#opened = { connection, buckets: this.#open(connection) };
    const opened = this.#opened;
    try {
      return await opened.buckets;
    } catch (error) {
      if (this.#opened === opened) this.#opened = undefined;
      throw error;
    }
  }

  /** For a server that has lost its store: the next use makes the buckets again. */
  forgetBuckets(): void {
    this.#exist = false;
    this.#opened = undefined;
  }

  async #open(connection: NatsConnection): Promise<Buckets> {
    const clientOf = (timeout: number) => jetstream(connection, { timeout, checkAPI: false });
    const [kvm, objm] = [new Kvm(clientOf(KEYS_TIMEOUT_MS)), new Objm(clientOf(OBJECTS_TIMEOUT_MS))];
    const [keysName, objectsName] = [`${this.#name}-keys`, `${this.#name}-files`];
    const create = async (replicas: number): Promise<void> => {
      await kvm.create(keysName, { replicas, history: 1, allow_direct: false });
      await objm.create(objectsName, { replicas });
    };
    if (!this.#exist) {
      // A leaf node names a cluster too, though it stands alone.
      await create(connection.info?.cluster ? CLUSTER_REPLICAS : 1).catch((error: unknown) => {
        if (apiCodeOf(error) !== API_ERRORS.notClustered) throw error;
        return create(1);
      });
      this.#exist = true;
    }
    // Opening asks the server nothing, so a new connection is of use before the cluster has elected all its leaders.
    const manager = await jetstreamManager(connection, { timeout: OBJECTS_TIMEOUT_MS, checkAPI: false });
    return { keys: await kvm.open(keysName), objects: await objm.open(objectsName, false), manager, objectsName };
  }
}

/**
 * Whether a server that has JetStream keeps it from this user. Only its own refusal says so: one without a leader is
 * silent or "temporarily unavailable", and then this rejects.
 */
export async function isJetStreamDenied(connection: NatsConnection): Promise<boolean> {
  try {
    const manager = await jetstreamManager(connection, { timeout: KEYS_TIMEOUT_MS, checkAPI: false });
    await manager.getAccountInfo();
    return false;
  } catch (error) {
    const cause = error instanceof Error ? error.cause : undefined;
    if (error instanceof PermissionViolationError || cause instanceof PermissionViolationError) return true;
    if (apiCodeOf(cause) === API_ERRORS.notForAccount) return true;
    throw error;
  }
}

/** Whether a compare-and-set was refused. After any other failure, the write may or may not have been made. */
export function isWrongRevision(error: unknown): boolean {
  return apiCodeOf(error) === API_ERRORS.wrongRevision;
}

export function isStoreGone(error: unknown): boolean {
  return apiCodeOf(error) === API_ERRORS.noStream;
}

function apiCodeOf(error: unknown): number | undefined {
  return error instanceof JetStreamApiError ? error.code : undefined;
}
