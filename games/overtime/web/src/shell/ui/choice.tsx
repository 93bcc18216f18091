import type { MouseEvent, ReactNode } from 'react';
import { Icon } from './icon.tsx';

interface ChoiceProps<T> {
  label: string;
  options: readonly T[];
  value: T;
  onChange(value: NoInfer<T>): void;
  /** What each option's button shows. */
  show(option: NoInfer<T>, index: number): ReactNode;
  /** Hears which option is pointed at or has the focus, and null when none does. */
  onPreview?(option: NoInfer<T> | null): void;
  className?: string;
  disabled?: boolean;
  /** Choosing by key or gamepad takes the focus on to the next choice, or to the `.go` button. */
  leadsOn?: boolean;
}

/**
 * One of a few options, the chosen one ticked. They are buttons and not radios, so that the focus
 * can pass over them without choosing.
 */
export function Choice<T extends string | number | boolean>(props: ChoiceProps<T>): ReactNode {
  const { label, options, value, onChange, show, onPreview } = props;
  const { className = 'plain', disabled, leadsOn } = props;
  function choose(option: T, { currentTarget, detail: pointerClicks }: MouseEvent): void {
    onChange(option);
    if (leadsOn && pointerClicks === 0) stopAfter(currentTarget)?.focus();
  }
  return (
    <fieldset className={`choice ${className}`} disabled={disabled}>
      <legend>{label}</legend>
      <div>
        {options.map((option, index) => (
          <button
            key={String(option)}
            type="button"
            aria-pressed={option === value}
            onClick={(event) => choose(option, event)}
            onFocus={() => onPreview?.(option)}
            onBlur={() => onPreview?.(null)}
            onPointerEnter={() => onPreview?.(option)}
            onPointerLeave={() => onPreview?.(null)}
          >
            {show(option, index)}
            {option === value && <Icon name="tick" />}
          </button>
        ))}
      </div>
    </fieldset>
  );
}

function stopAfter(button: Element): HTMLElement | undefined {
  const stops = [...document.querySelectorAll<HTMLElement>('.choice [aria-pressed=true], .go')];
  return stops[stops.findIndex((stop) => stop.parentElement === button.parentElement) + 1];
}

export function capitalised(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}
