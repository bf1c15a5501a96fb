import type { JSX } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import type { CreatedToken } from "#client/index.ts";
import { isLoopback, shareAddresses, shareLink } from "#session/access/share-link.ts";
import { useSession } from "#session/session.ts";
import { Check } from "#ui/forms/check.tsx";
import { Select } from "#ui/forms/choice.tsx";
import { Button } from "#ui/widgets/button.tsx";
import { Dialog } from "#ui/widgets/dialog.tsx";
import { lazy } from "#ui/widgets/lazy.tsx";
import { newTokenOf } from "./new-token.ts";
import { strings } from "./strings.ts";

const QrCode = lazy(async () => (await import("#ui/widgets/qr-code.tsx")).QrCode);

export function ShareDialog({ made: { name, token } }: { made: CreatedToken }): JSX.Element {
  const session = useSession();
  const addresses = shareAddresses(new URL(".", location.href).href, session.access.user.value?.addresses ?? []);
  const [address, setAddress] = useState(addresses[0]);
  const [isKiosk, setKiosk] = useState(false);
  const link = shareLink(address, token, isKiosk);
  const text = strings().share;
  return (
    <Dialog
      title={text.title(name)}
      class="share"
      buttons={[{ label: text.done, look: "primary" }]}
      onClose={() => (newTokenOf(session).value = undefined)}
    >
      <p class="hint">{text.once}</p>
      <QrCode text={link} label={text.code} />
      {addresses.length > 1 && (
        <Select aria-label={text.address} options={addresses} names={String} value={address} onChange={setAddress} />
      )}
      {isLoopback(address) && <p class="hint">{text.local}</p>}
      <Check label={text.kiosk} checked={isKiosk} onChange={setKiosk} />
      <Copyable key={link} label={text.link} value={link} />
      <Copyable label={text.token} value={token} />
    </Dialog>
  );
}

function Copyable({ label, value }: { label: string; value: string }): JSX.Element {
  const id = useId();
  const field = useRef<HTMLInputElement>(null);
  const [isCopied, setCopied] = useState<boolean>();
  const text = strings().share;
  const copy = (): void => {
    field.current?.select();
    // `navigator.clipboard` is missing over plain http, which is what most venues have.
    setCopied(document.execCommand("copy"));
  };
  return (
    <div class="copyable">
      <label for={id}>{label}</label>
      <input ref={field} id={id} type="text" readOnly value={value} />
      <Button label={isCopied ? text.copied : text.copy} class="raised" aria-describedby={id} onClick={copy} />
      {isCopied === false && <p role="alert">{text.notCopied}</p>}
    </div>
  );
}
