import { type ComponentProps, type ReactNode, useId, useState } from 'react';
import { LinkField } from './link-field.tsx';

interface ShareProps extends ComponentProps<typeof LinkField> {
  onOpen?(): void;
}

/** A button for the top bar, which drops down a link to pass on. */
export function Share({ onOpen, ...link }: ShareProps): ReactNode {
  const id = useId();
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" className="button small" popoverTarget={id} onClick={onOpen}>
        {link.label}
      </button>
      <div
        id={id}
        className="share"
        popover="auto"
        onBeforeToggle={({ newState }) => setOpen(newState === 'open')}
      >
        {open && <LinkField {...link} />}
      </div>
    </>
  );
}
