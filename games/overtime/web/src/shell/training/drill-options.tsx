import { type ReactNode, useEffect } from 'react';
import type { Spot } from '../../generated/overtime.ts';
import { useValue } from '../store.ts';
import { Choice, capitalised } from '../ui/choice.tsx';
import { ChooseFile, Download } from '../ui/files.tsx';
import { Icon } from '../ui/icon.tsx';
import type { Drill, Habit } from './drill.ts';

export const HABITS = ['stand', 'crouch', 'block', 'jump'] as const satisfies Habit[];
const SPOTS: readonly Spot[] = ['left', 'middle', 'right'];
const GOOD_NEWS_MS = 4000;

export function toggleDeck(drill: Drill, deck: 'recording' | 'playing'): void {
  if (drill.state.value.deck === deck) drill.stop();
  else if (deck === 'recording') drill.record();
  else drill.play();
}

/** Everything about the dummy, for the menu. */
export function DrillOptions({ drill }: { drill: Drill }): ReactNode {
  const { habit, spot, showsBoxes, deck, news } = useValue(drill.state);
  const deckButton = (to: 'recording' | 'playing', label: string): ReactNode => (
    <button
      type="button"
      className="button small"
      aria-pressed={deck === to}
      onClick={() => toggleDeck(drill, to)}
    >
      {label}
    </button>
  );
  return (
    <div className="options">
      <Choice
        label="Dummy"
        options={HABITS}
        value={habit}
        onChange={(chosen) => drill.setHabit(chosen)}
        show={capitalised}
      />
      <Choice
        label="Reset to"
        options={SPOTS}
        value={spot}
        onChange={(chosen) => drill.reset(chosen)}
        show={capitalised}
      />
      <Choice
        label="Boxes"
        options={[false, true]}
        value={showsBoxes}
        onChange={(shows) => shows === showsBoxes || drill.toggleBoxes()}
        show={(shows) => (shows ? 'Shown' : 'Hidden')}
      />
      <div className="actions">
        {deckButton('recording', 'Record')}
        {deckButton('playing', 'Play tape')}
        <TapeFiles drill={drill} />
      </div>
      <p className="hint" role="status">
        {news?.text ?? 'While you record, your controls move the dummy.'}
      </p>
    </div>
  );
}

export function TapeFiles({ drill }: { drill: Drill }): ReactNode {
  const { tape } = useValue(drill.state);
  return (
    <>
      {tape === null ? (
        <button type="button" className="button small" aria-disabled>
          Save
        </button>
      ) : (
        <Download file={tape} className="button small">
          Save
        </Download>
      )}
      <ChooseFile className="button small" onFile={(file) => drill.load(file)}>
        Load
      </ChooseFile>
    </>
  );
}

/** Says what the deck is doing, and what came of a tape. A refusal stays until it is dismissed. */
export function DrillNews({ drill }: { drill: Drill }): ReactNode {
  const { news, deck, isPaused } = useValue(drill.state);
  useEffect(() => {
    if (news === null || news.isBad) return;
    const timer = setTimeout(() => drill.dismissNews(), GOOD_NEWS_MS);
    return () => clearTimeout(timer);
  }, [drill, news]);

  return (
    <div className="drill-news" role="status">
      {isPaused && (
        <p className="slip">
          <Icon name="pause" /> Paused
        </p>
      )}
      {deck === 'recording' && (
        <p className="slip red">
          <Icon name="record" /> Recording: you are the dummy
        </p>
      )}
      {news !== null && (
        <p className={news.isBad ? 'slip red' : 'slip'}>
          {news.text}
          {news.isBad && (
            <button
              type="button"
              className="button small"
              aria-label="Dismiss"
              onClick={() => drill.dismissNews()}
            >
              <Icon name="close" />
            </button>
          )}
        </p>
      )}
    </div>
  );
}
