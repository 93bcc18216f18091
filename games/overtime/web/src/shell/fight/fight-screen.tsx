import { lockMenusUntilIdle } from '@tickwright/client';
import {
  type ReactNode,
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useRef,
  useState,
} from 'react';
import type { Picture } from '../../generated/overtime.ts';
import { isBound } from '../controls/layout.ts';
import { type LocalPlayers, useDevices, useShowsTouch } from '../controls/use-devices.ts';
import { usePadPress } from '../controls/use-pad-press.ts';
import { MovesButton } from '../moves/moves-dialog.tsx';
import { usePreferences } from '../settings/preferences.ts';
import { SettingsButton, Volume } from '../settings/settings-dialog.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Icon } from '../ui/icon.tsx';
import { PageFrame } from '../ui/page-frame.tsx';
import { once, type Shortcuts, useShortcuts } from '../ui/use-shortcuts.ts';
import { Fight, type FightProps } from './fight.tsx';
import { type Matchup, MatchupContext } from './matchup.ts';

interface FightScreenProps extends Omit<FightProps, 'isShared'> {
  /** Who plays at this screen, or null for a spectator. */
  localPlayers: LocalPlayers | null;
  /** Nothing is drawn while it is `empty`, and the devices play only while it is `live`. */
  stage: 'empty' | 'live' | 'over';
  /** Holds the match while the menu is open. Without it, the menu says that the match goes on. */
  onPause?(isPaused: boolean): void;
  /** An indicator for the top bar. */
  light?: ReactNode;
  /** Buttons for the top bar, which the menu has too, since a phone has no room for that bar. */
  tools?: ReactNode;
  /** A second column for the menu. */
  options?: ReactNode;
  footer: ReactNode;
  /** The page's own keys. A key that the player has bound to the game is no shortcut. */
  shortcuts?: Shortcuts;
  children?: ReactNode;
}

/** A fight with all that goes round it: the devices, the touch controls and the menu. */
export function FightScreen(props: FightScreenProps): ReactNode {
  const { bridge, mount, boxes, onPicture, localPlayers, stage, onPause, tools, options } = props;
  const { touch } = usePreferences();
  const [isMenuOpen, setIsMenuOpen] = useMenu(localPlayers, props.shortcuts, onPause);
  const [touchArea, setTouchArea] = useState<HTMLElement | null>(null);
  const [matchup, setMatchup] = useState<Matchup | null>(null);
  const [hasSuper, setHasSuper] = useState(false);
  const [winnerSide, setWinnerSide] = useState<'left' | 'right' | 'none'>('none');
  const seat = typeof localPlayers?.seat === 'number' ? localPlayers.seat : 0;
  const isShared = localPlayers?.seat === 'both';

  const isPlaying = localPlayers !== null && stage === 'live' && !isMenuOpen;
  const showsTouch = useShowsTouch(isShared) && isPlaying;
  useDevices(isPlaying ? localPlayers : null, touchArea);
  useMenuLock(isPlaying, stage === 'over');
  useEffect(() => {
    // A focused control would keep some of the player's keys for itself.
    if (isPlaying && document.activeElement instanceof HTMLElement) document.activeElement.blur();
  }, [isPlaying]);

  function see(picture: Picture): void {
    const [{ id: first }, { id: second }] = picture.fighters;
    if (first !== matchup?.[0] || second !== matchup[1]) setMatchup([first, second]);
    const mine = picture.fighters[seat];
    if (mine !== undefined) setHasSuper(mine.meter === mine.maxMeter);
    const winner = picture.fighters.find(({ action }) => action === 'cheer');
    setWinnerSide(winner === undefined ? 'none' : winner.x < 0 ? 'left' : 'right');
    onPicture?.(picture);
  }

  const bar = (
    <>
      {props.light}
      {tools}
      <button
        type="button"
        className="button small primary menu-button"
        title="Menu (Esc)"
        onClick={() => setIsMenuOpen(true)}
      >
        <Icon name="menu" />
        <span>Menu</span>
      </button>
    </>
  );
  return (
    <MatchupContext value={stage === 'empty' ? null : matchup}>
      <PageFrame
        className={`fight-${stage} winner-${winnerSide}`}
        isPlaying={isPlaying}
        tools={bar}
        footer={props.footer}
      >
        {stage !== 'empty' && <Fight {...{ bridge, mount, boxes, isShared }} onPicture={see} />}
        {showsTouch && (
          <div
            ref={setTouchArea}
            className={`touch-area stick-${touch.stick} ${touch.size}`}
            data-has-super={hasSuper}
          />
        )}
        {props.children}
      </PageFrame>
      {isMenuOpen && (
        <Dialog
          title={onPause ? 'Paused' : 'Menu'}
          className={options ? 'menu wide' : 'menu'}
          onClose={() => setIsMenuOpen(false)}
        >
          <div className="menu-items">
            {!onPause && stage === 'live' && <p className="hint">The match goes on meanwhile.</p>}
            <button
              type="button"
              className="button primary"
              data-first
              onClick={() => setIsMenuOpen(false)}
            >
              Resume
            </button>
            <MovesButton
              className="button"
              tables={bridge.data}
              fighter={matchup?.[seat]}
              isShared={isShared}
            />
            <SettingsButton className="button" />
            <Volume />
            <div className="actions">{tools}</div>
          </div>
          {options}
        </Dialog>
      )}
    </MatchupContext>
  );
}

/** Keeps the presses of someone who was playing as the match ended from working its result. */
function useMenuLock(isPlaying: boolean, isOver: boolean): void {
  const wasPlaying = useRef(false);
  useLayoutEffect(() => {
    const isInterrupted = wasPlaying.current && isOver;
    wasPlaying.current = isPlaying;
    return isInterrupted ? lockMenusUntilIdle() : undefined;
  }, [isPlaying, isOver]);
}

/** Whether the menu is open. Esc opens it, and a gamepad's Start opens and closes it. */
function useMenu(
  localPlayers: LocalPlayers | null,
  shortcuts: Shortcuts = {},
  onPause?: (isPaused: boolean) => void,
): [boolean, (isOpen: boolean) => void] {
  const [isOpen, setIsOpen] = useState(false);
  const { keys, sharedKeys } = usePreferences();
  const layout = localPlayers?.seat === 'both' ? sharedKeys : keys;
  const free = Object.entries(shortcuts).filter(
    ([code]) => !(localPlayers && isBound(layout, code)),
  );
  useShortcuts({ Escape: once(() => setIsOpen(true)), ...Object.fromEntries(free) });

  usePadPress(({ input }) => input === 'start' && setIsOpen(!isOpen));
  const pause = useEffectEvent((isPaused: boolean) => onPause?.(isPaused));
  useEffect(() => pause(isOpen), [isOpen, localPlayers?.match]);
  return [isOpen, setIsOpen];
}
