import { type ReactNode, useId, useLayoutEffect, useRef, useState } from 'react';
import { Icon } from './icon.tsx';

interface DialogProps {
  title: string;
  className: string;
  /** Goes in the bar, beside the title. */
  tabs?: ReactNode;
  onClose(): void;
  children: ReactNode;
}

/**
 * A modal sheet, open while it is mounted. The focus starts on the control marked `data-first`, or
 * else on the chosen tab, and afterwards goes back to where it was.
 */
export function Dialog({ title, className, tabs, onClose, children }: DialogProps): ReactNode {
  const id = useId();
  const sheet = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = sheet.current;
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>('[data-first], header [aria-pressed=true]')?.focus();
    return () => dialog?.close();
  }, []);

  return (
    <dialog
      ref={sheet}
      className={`dialog ${className}`}
      aria-labelledby={id}
      closedby="any"
      onClose={({ currentTarget }) => currentTarget.open || onClose()}
    >
      <header>
        <h2 id={id}>{title}</h2>
        {tabs}
        <button type="button" className="button small" aria-label="Close" onClick={onClose}>
          <Icon name="close" />
        </button>
      </header>
      <div className="dialog-body">{children}</div>
    </dialog>
  );
}

interface DialogButtonProps {
  label: string;
  className: string;
  children(close: () => void): ReactNode;
}

/** A button, and the dialog that it opens. */
export function DialogButton({ label, className, children }: DialogButtonProps): ReactNode {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <>
      <button type="button" className={className} onClick={() => setIsOpen(true)}>
        {label}
      </button>
      {isOpen && children(() => setIsOpen(false))}
    </>
  );
}
