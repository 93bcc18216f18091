import type { ReactNode } from 'react';

interface SliderProps {
  label: string;
  min: number;
  max: number;
  value: number;
  onChange(value: number): void;
}

/** A share from 0 to 1, shown as a percentage. */
export function Slider({ label, min, max, value, onChange }: SliderProps): ReactNode {
  const percent = (share: number): number => Math.round(share * 100);
  return (
    <label className="slider">
      <span>{label}</span>
      <input
        type="range"
        min={percent(min)}
        max={percent(max)}
        step={5}
        value={percent(value)}
        onChange={({ currentTarget }) => onChange(currentTarget.valueAsNumber / 100)}
      />
      <b aria-hidden="true">{percent(value)}%</b>
    </label>
  );
}
