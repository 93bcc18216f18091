import { type LocalMatch, startLocal } from '@tickwright/client';
import { type ReactNode, useCallback, useState } from 'react';
import type { Overtime } from '../../generated/overtime.ts';
import { Legends } from '../controls/legend.tsx';
import { FightScreen } from '../fight/fight-screen.tsx';
import { Roster } from '../fight/roster.tsx';
import { useRoom } from '../fight/use-room.ts';
import { verdict } from '../fight/verdict.ts';
import { type Game, loadGame } from '../game.ts';
import { Link } from '../navigation.tsx';
import { type Picks, seatsOf } from '../select/picks.ts';
import { Select } from '../select/select.tsx';
import { Card } from '../ui/card.tsx';
import { Loading } from '../ui/loading.tsx';
import { useOwned } from '../ui/use-owned.ts';

/** A match to be played: its picks, and how many each seat has won before it. */
interface Fixture {
  picks: Picks;
  wins: readonly number[];
}

/** Two people on this screen, with no server. */
export function TogetherPage(): ReactNode {
  return <Loading load={loadGame}>{(game) => <Series game={game} />}</Loading>;
}

function Series({ game }: { game: Game }): ReactNode {
  const [wins, setWins] = useState<readonly number[]>([0, 0]);
  const [fixture, setFixture] = useState<Fixture | null>(null);
  if (fixture === null) {
    const start = (picks: Picks): void => setFixture({ picks, wins });
    return <Select mode="together" tables={game.rules.data} onDone={start} />;
  }
  function next(winsNow: readonly number[], picks: Picks | null): void {
    setWins(winsNow);
    setFixture(picks && { picks, wins: winsNow });
  }
  return <Bout game={game} fixture={fixture} onNext={next} />;
}

interface BoutProps {
  game: Game;
  fixture: Fixture;
  /** Goes on to a match with these picks, or with null to choosing new ones. */
  onNext(wins: readonly number[], picks: Picks | null): void;
}

function Bout(props: BoutProps): ReactNode {
  const { game, fixture } = props;
  const start = useCallback(() => {
    const { picks } = fixture;
    return startLocal(game.rules, { settings: { stage: picks.stage }, players: seatsOf(picks) });
  }, [game, fixture]);
  const match = useOwned(start);
  return match && <Ring {...props} match={match} />;
}

function Ring(props: BoutProps & { match: LocalMatch<Overtime> }): ReactNode {
  const { game, fixture, onNext, match } = props;
  const room = useRoom(match);
  const result = room?.result;
  const wins = fixture.wins.map((won, seat) => won + Number(result?.winners.includes(seat) ?? 0));
  const remark = (_: unknown, seat: number): string =>
    `${wins[seat]} ${wins[seat] === 1 ? 'match' : 'matches'} won`;

  const exits = (size: string): ReactNode => (
    <>
      <button type="button" className={`button ${size}`} onClick={() => onNext(wins, null)}>
        Change fighters
      </button>
      <Link to="/" className={`button ${size}`}>
        Leave
      </Link>
    </>
  );
  // Both are at this screen, so the result is told to neither in particular.
  const shared = room && { ...room, seat: null };
  return (
    <FightScreen
      bridge={match}
      mount={game.mountFight}
      localPlayers={{ match, seat: 'both' }}
      stage={result ? 'over' : 'live'}
      onPause={(isPaused) => match.setPaused(isPaused)}
      tools={result ? null : exits('small')}
      footer={<Legends />}
    >
      {shared && result && (
        <div className="result">
          <Card {...verdict(shared, result)}>
            <Roster room={shared} remark={remark} />
            <div className="actions">
              <button
                type="button"
                className="button primary go"
                data-first
                onClick={() => onNext(wins, fixture.picks)}
              >
                Rematch
              </button>
              {exits('')}
            </div>
          </Card>
        </div>
      )}
    </FightScreen>
  );
}
