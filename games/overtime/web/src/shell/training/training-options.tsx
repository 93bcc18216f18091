import { type ReactNode, useEffect } from 'react';
import type { Spot } from '../../generated/overtime.ts';
import { useValue } from '../store.ts';
import { Choice, capitalised } from '../ui/choice.tsx';
import { ChooseFile, saveFile } from '../ui/files.tsx';
import { Icon } from '../ui/icon.tsx';
import type { DummyMode, TrainingMatch } from './training-match.ts';

export const DUMMY_MODES = ['stand', 'crouch', 'block', 'jump'] as const satisfies DummyMode[];
const SPOTS: readonly Spot[] = ['left', 'middle', 'right'];
const MESSAGE_MS = 4000;

export function toggleTape(training: TrainingMatch, tapeState: 'recording' | 'playing'): void {
  if (training.state.value.tapeState === tapeState) training.stop();
  else if (tapeState === 'recording') training.record();
  else training.play();
}

/** Everything about the dummy, for the menu. */
export function TrainingOptions({ training }: { training: TrainingMatch }): ReactNode {
  const { dummyMode, spot, showsBoxes, tapeState, message } = useValue(training.state);
  const tapeButton = (to: 'recording' | 'playing', label: string): ReactNode => (
    <button
      type="button"
      className="button small"
      aria-pressed={tapeState === to}
      onClick={() => toggleTape(training, to)}
    >
      {label}
    </button>
  );
  return (
    <div className="options">
      <Choice
        label="Dummy"
        options={DUMMY_MODES}
        value={dummyMode}
        onChange={(chosen) => training.setDummyMode(chosen)}
        show={capitalised}
      />
      <Choice
        label="Reset to"
        options={SPOTS}
        value={spot}
        onChange={(chosen) => training.reset(chosen)}
        show={capitalised}
      />
      <Choice
        label="Boxes"
        options={[false, true]}
        value={showsBoxes}
        onChange={(shows) => {
          if (shows !== showsBoxes) training.toggleBoxes();
        }}
        show={(shows) => (shows ? 'Shown' : 'Hidden')}
      />
      <div className="actions">
        {tapeButton('recording', 'Record')}
        {tapeButton('playing', 'Play tape')}
        <TapeFiles training={training} />
      </div>
      <p className="hint" role="status">
        {message?.text ?? 'While you record, your controls move the dummy.'}
      </p>
    </div>
  );
}

export function TapeFiles({ training }: { training: TrainingMatch }): ReactNode {
  const { tape, tapeState } = useValue(training.state);
  function save(): void {
    const newest = training.finishTape();
    if (newest !== null) saveFile(newest);
  }
  return (
    <>
      <button
        type="button"
        className="button small"
        aria-disabled={tape === null && tapeState !== 'recording'}
        onClick={save}
      >
        Save
      </button>
      <ChooseFile className="button small" onFile={(file) => training.load(file)}>
        Load
      </ChooseFile>
    </>
  );
}

/**
 * Says whether a tape is being recorded, and what came of a tape. A refusal stays until it is
 * dismissed.
 */
export function TrainingStatus({ training }: { training: TrainingMatch }): ReactNode {
  const { message, tapeState, isPaused } = useValue(training.state);
  useEffect(() => {
    if (message === null || message.isError) return;
    const timer = setTimeout(() => training.dismissMessage(), MESSAGE_MS);
    return () => clearTimeout(timer);
  }, [training, message]);

  return (
    <div className="drill-news" role="status">
      {isPaused && (
        <p className="slip">
          <Icon name="pause" /> Paused
        </p>
      )}
      {tapeState === 'recording' && (
        <p className="slip red">
          <Icon name="record" /> Recording: you are the dummy
        </p>
      )}
      {message !== null && (
        <p className={message.isError ? 'slip red' : 'slip'}>
          {message.text}
          {message.isError && (
            <button
              type="button"
              className="button small"
              aria-label="Dismiss"
              onClick={() => training.dismissMessage()}
            >
              <Icon name="close" />
            </button>
          )}
        </p>
      )}
    </div>
  );
}
