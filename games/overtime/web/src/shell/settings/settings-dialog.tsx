import { type ReactNode, useState } from 'react';
import { activeDevice } from '../controls/active-device.ts';
import { Choice } from '../ui/choice.tsx';
import { Dialog, DialogButton } from '../ui/dialog.tsx';
import { sound } from '../ui/use-menus.ts';
import { KeyBindings, PadBindings } from './bindings.tsx';
import { changePreferences, usePreferences, useSystemReducesMotion } from './preferences.ts';
import { Slider } from './slider.tsx';
import { TouchOptions } from './touch-options.tsx';

const PAGES = {
  Keyboard: <KeyBindings key="one" name="keys" headings={['Key', 'Spare key']} />,
  'Keys for two': <KeyBindings key="two" name="sharedKeys" headings={['Player 1', 'Player 2']} />,
  Gamepads: <PadBindings />,
  Touch: <TouchOptions />,
  'Sound, motion': <SoundAndMotion />,
};
type Page = keyof typeof PAGES;

function SettingsDialog({ onClose }: { onClose(): void }): ReactNode {
  const [page, setPage] = useState(pageOfDeviceInHand);
  const tabs = (
    <Choice
      className="tabs"
      label="Page"
      options={Object.keys(PAGES) as Page[]}
      value={page}
      onChange={setPage}
      show={String}
    />
  );
  return (
    <Dialog title="Settings" className="settings" tabs={tabs} onClose={onClose}>
      {PAGES[page]}
    </Dialog>
  );
}

/** A button that opens the settings. */
export function SettingsButton({ className }: { className: string }): ReactNode {
  return (
    <DialogButton label="Settings" className={className}>
      {(close) => <SettingsDialog onClose={close} />}
    </DialogButton>
  );
}

export function Volume(): ReactNode {
  function change(volume: number): void {
    changePreferences({ volume });
    sound('choose');
  }
  return (
    <Slider label="Volume" min={0} max={1} value={usePreferences().volume} onChange={change} />
  );
}

function SoundAndMotion(): ReactNode {
  const { isCalm } = usePreferences();
  const isForced = useSystemReducesMotion();
  return (
    <div className="options">
      <Volume />
      <Choice
        label="Motion"
        options={[false, true]}
        value={isCalm || isForced}
        disabled={isForced}
        onChange={(isCalm) => changePreferences({ isCalm })}
        show={(isCalm) => (isCalm ? 'Reduced' : 'Full')}
      />
      <p className="hint">
        Reduced motion stills the menus and takes the shaking out of fights.
        {isForced && ' Your system asks for it.'}
      </p>
    </div>
  );
}

function pageOfDeviceInHand(): Page {
  if (typeof activeDevice.value === 'number') return 'Gamepads';
  return activeDevice.value === 'touch' ? 'Touch' : 'Keyboard';
}
