import { batch, computed, signal } from "@preact/signals";
import {
  type Api,
  ApiError,
  type Config,
  type ConfigChange,
  type NetworkInterface,
  type SettingFlag,
} from "#client/index.ts";
import { SKYBRUSH_PORT } from "#contract/limits/skybrush-limits.ts";
import { ingestsOf, queryFor } from "#session/link/ingests.ts";
import { perSession } from "#session/session.ts";
import {
  type Cells,
  cellsOf,
  changeOf,
  type Edits,
  type FieldName,
  fieldAtFault,
  namesIn,
  settingsIn,
} from "./fields.ts";

type ConfigApi = Pick<Api, "getServices" | "getConfig" | "getInterfaces" | "getSettingFlags" | "patchConfig">;

/** The system's settings, and what the user has typed over them. An edit stays until it is applied or discarded. */
export class SystemForm {
  readonly ingests = signal<string[]>([]);
  readonly ingest = signal("");
  readonly interfaces = signal<NetworkInterface[]>([]);
  /** The settings that a flag sets again at the next start. */
  readonly #flags = signal<SettingFlag[]>([]);
  /** Those of them that the last change was to. */
  readonly overridden = signal<FieldName[]>([]);
  readonly saved = signal<Config | undefined>();
  /** Why the last change was refused, and at which field if that is known. */
  readonly fault = signal<{ field: FieldName | undefined; error: unknown } | undefined>();
  /** This field takes the focus as soon as it exists. */
  readonly wanted = signal<FieldName | undefined>();
  readonly progress = signal<"applying" | "applied" | undefined>();
  readonly #editsByIngest = signal(new Map<string, Edits>());
  readonly edits = computed(() => this.#editsByIngest.value.get(this.ingest.value) ?? {});
  readonly #api: ConfigApi;
  /** Incremented to discard responses that are still in flight. */
  #revision = 0;
  /** The other ingests when the chosen one was chosen. */
  #others: string[] = [];

  constructor(api: ConfigApi) {
    this.#api = api;
  }

  async load(): Promise<void> {
    await this.#findIngest();
    const revision = this.#revision;
    const query = queryFor(this.ingest.peek());
    const [config, { interfaces }, { flags }] = await Promise.all([
      this.#api.getConfig(query),
      this.#api.getInterfaces(query),
      this.#api.getSettingFlags(query),
    ]);
    if (revision !== this.#revision) return;
    this.saved.value = config;
    this.interfaces.value = interfaces;
    this.#flags.value = flags;
  }

  flagsOf(name: FieldName): SettingFlag[] {
    return this.#flags.value.filter(({ setting }) => setting === name);
  }

  choose(ingest: string): void {
    this.#revision++;
    this.#others = this.ingests.peek().filter((other) => other !== ingest);
    batch(() => {
      this.ingest.value = ingest;
      this.saved.value = this.fault.value = this.progress.value = undefined;
    });
  }

  edit(name: FieldName, cells: Cells): void {
    const { [name]: _, ...others } = this.edits.value;
    const saved = this.saved.value;
    const isAsSaved = saved && JSON.stringify(cellsOf(name, saved)) === JSON.stringify(cells);
    this.#setEdits(isAsSaved ? others : { ...others, [name]: cells });
    if (this.fault.value?.field === name) this.fault.value = undefined;
    if (this.progress.value === "applied") this.progress.value = undefined;
  }

  /** Adds a row to the Skybrush Servers, unless there is one for that host. It is left to the user to apply. */
  async offerServer(host: string): Promise<void> {
    await this.load();
    const saved = this.saved.value;
    const rows = this.edits.value.skybrushServers ?? (saved ? cellsOf("skybrushServers", saved) : []);
    if (!rows.some(([known]) => known === host))
      this.edit("skybrushServers", [...rows, [host, `${SKYBRUSH_PORT}`, "0", "", ""]]);
  }

  discard(): void {
    this.#setEdits({});
    this.fault.value = undefined;
  }

  /** Sends the edited fields alone, so that it undoes nothing that another station has changed meanwhile. */
  async apply(): Promise<void> {
    const sent = this.edits.value;
    const change = this.#changeFrom(sent);
    if (!change || this.progress.value === "applying") return;
    this.fault.value = undefined;
    this.progress.value = "applying";
    try {
      await this.#findIngest();
      const saved = await this.#api.patchConfig(change, queryFor(this.ingest.value));
      this.saved.value = saved;
      this.#revision++;
      const typedSince = Object.entries(this.edits.value).filter(([, cells]) => !Object.values(sent).includes(cells));
      this.#setEdits(Object.fromEntries(typedSince));
      this.overridden.value = namesIn(sent).filter((name) =>
        this.flagsOf(name).some(({ value }) => value !== `${settingsIn(saved)[name]}`),
      );
      this.progress.value = "applied";
    } catch (error) {
      this.fault.value = {
        field: fieldAtFault(error instanceof ApiError ? error.details.field : undefined, namesIn(sent)),
        error,
      };
      this.progress.value = undefined;
    }
  }

  /** An ingest without `--instance` has a new name after each start, so the edits move to the one that has replaced it. */
  async #findIngest(): Promise<void> {
    const ingests = await ingestsOf(this.#api);
    this.ingests.value = ingests;
    const gone = this.ingest.peek();
    if (ingests.length === 0 || ingests.includes(gone)) return;
    const edits = this.edits.peek();
    const newcomers = ingests.filter((name) => !this.#others.includes(name));
    if (gone && newcomers.length === 1) {
      batch(() => {
        this.#setEdits({});
        this.ingest.value = newcomers[0];
        this.#setEdits(edits);
      });
    } else if (namesIn(edits).length === 0) {
      // With edits it stays chosen, since it may be back soon.
      this.choose(ingests[0]);
    }
  }

  #changeFrom(edits: Edits): ConfigChange | undefined {
    let change: ConfigChange = {};
    for (const field of namesIn(edits)) {
      try {
        change = changeOf(field, edits[field] ?? [], change);
      } catch (error) {
        this.fault.value = { field, error };
        return undefined;
      }
    }
    return change;
  }

  #setEdits(edits: Edits): void {
    this.#editsByIngest.value = new Map(this.#editsByIngest.value).set(this.ingest.value, edits);
  }
}

/** Kept outside the panel, so that closing it does not lose the input. */
export const systemFormOf = perSession(({ link }) => new SystemForm(link.stage));
