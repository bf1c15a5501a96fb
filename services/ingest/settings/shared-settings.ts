// With standbys, the receiver settings that are about the stage go to state, which tells every ingest.
import { isDeepStrictEqual } from "node:util";
import { type ReceiverSettings, type SharedSettings, sharedSettings } from "#contract/api/config-schemas.ts";
import { receiverSettingsToWire, sharedSettingsFromWire } from "#contract/wire/receiver-settings.ts";
import { Mutex } from "#core/time/mutex.ts";
import { SharedSettingsSchema, SharedSettingsService, type StageSettings, StateService } from "#proto";
import type { ServiceContext } from "#runtime/service/service.ts";
import { ignoreRefusal } from "#runtime/storage/data-folder.ts";
import type { LastStep, SettingsManager } from "./settings-manager.ts";

const FORMAT = 1;

/** State's part of a change, if it has one. */
export function stepInState(
  { bus, options }: ServiceContext,
  changed: Partial<ReceiverSettings>,
  stage: StageSettings | undefined,
): LastStep | undefined {
  const shared = sharedSettings.parse(changed);
  if (options.nats === undefined || Object.keys(shared).length === 0) {
    return stage && (() => bus.request(StateService.method.changeSettings, stage));
  }
  return () =>
    bus.request(SharedSettingsService.method.shareSettings, { receiver: receiverSettingsToWire(shared), stage });
}

/** Applies each shared value once, so that a flag wins again at a start. Offers what state does not have yet. */
export async function followSharedSettings(context: ServiceContext, manager: SettingsManager): Promise<void> {
  const { bus, data, options } = context;
  const name = options.instance === undefined ? "shared-settings.json" : `shared-settings.${options.instance}.json`;
  const document = await data.open(name, FORMAT, sharedSettings);
  const mutex = new Mutex();
  let applied = document.initial ?? {};
  let isFirst = true;
  const follow = async (shared: SharedSettings): Promise<void> => {
    const isFlagged = (field: string): boolean => isFirst && field === "universeZero" && !!options.universeZero;
    const news = sharedSettings
      .keyof()
      .options.filter((field) => !isDeepStrictEqual(shared[field], applied[field]) && !isFlagged(field));
    if (news.length > 0) await manager.change(Object.fromEntries(news.map((field) => [field, shared[field]])));
    if (!isDeepStrictEqual(shared, applied)) await document.save(shared);
    [applied, isFirst] = [shared, false];
    const own = sharedSettings.parse(manager.saved);
    if (Object.keys(own).every((field) => field in shared)) return;
    await bus.request(SharedSettingsService.method.offerSettings, receiverSettingsToWire(own));
  };
  bus.subscribe(SharedSettingsSchema, ({ receiver }) => {
    // After a failure, state's next repetition tries again.
    if (receiver) mutex.run(() => follow(sharedSettingsFromWire(receiver))).catch(ignoreRefusal);
  });
}
