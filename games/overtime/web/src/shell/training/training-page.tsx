import { type ReactNode, useCallback, useState } from 'react';
import type { Picture } from '../../generated/overtime.ts';
import { columnOfPad } from '../controls/devices.ts';
import { isBound } from '../controls/layout.ts';
import { Legend } from '../controls/legend.tsx';
import { usePadPress } from '../controls/use-pad-press.ts';
import { FightScreen } from '../fight/fight-screen.tsx';
import { type Game, loadGame } from '../game.ts';
import { Link } from '../navigation.tsx';
import { type Picks, recallPicks } from '../select/picks.ts';
import { Select } from '../select/select.tsx';
import { preferences } from '../settings/preferences.ts';
import { Store, useValue } from '../store.ts';
import { FileDrop } from '../ui/files.tsx';
import { Loading } from '../ui/loading.tsx';
import { useOwned } from '../ui/use-owned.ts';
import { once } from '../ui/use-shortcuts.ts';
import { type Measure, measure } from './measure.ts';
import { InputHistory, Readout } from './readouts.tsx';
import { TOOLS, Toolbar } from './toolbar.tsx';
import { DEFAULT_SETUP, TrainingMatch, type TrainingSetup } from './training-match.ts';
import { TrainingOptions, TrainingStatus } from './training-options.tsx';

/** Practice against a dummy. Once the game has loaded, it asks nothing of the server. */
export function TrainingPage(): ReactNode {
  return <Loading load={loadGame}>{(game) => <Training game={game} />}</Loading>;
}

function Training({ game }: { game: Game }): ReactNode {
  const tables = game.rules.data;
  const [picks, setPicks] = useState(() => recallPicks(tables));
  const [setup, setSetup] = useState(DEFAULT_SETUP);
  const [isChoosing, setIsChoosing] = useState(false);

  if (isChoosing) {
    const train = (chosen: Picks): void => {
      setPicks(chosen);
      setIsChoosing(false);
    };
    return <Select mode="training" tables={tables} onDone={train} onBack={() => train(picks)} />;
  }
  function choose(kept: TrainingSetup): void {
    setSetup(kept);
    setIsChoosing(true);
  }
  return <StartedTraining game={game} picks={picks} setup={setup} onChoose={choose} />;
}

interface TrainingScreenProps {
  game: Game;
  /** Goes to choose other fighters, keeping this. */
  onChoose(setup: TrainingSetup): void;
}

function StartedTraining(
  props: TrainingScreenProps & { picks: Picks; setup: TrainingSetup },
): ReactNode {
  const { game, picks, setup, onChoose } = props;
  const start = useCallback(
    () => new TrainingMatch(game.rules, picks, setup),
    [game, picks, setup],
  );
  const training = useOwned(start);
  return training && <TrainingScreen game={game} training={training} onChoose={onChoose} />;
}

function TrainingScreen({
  game,
  training,
  onChoose,
}: TrainingScreenProps & { training: TrainingMatch }): ReactNode {
  const { showsBoxes } = useValue(training.state);
  const [measured] = useState(() => new Store<Measure | null>(null));
  usePadTools(training);

  function see(picture: Picture): void {
    measured.set(measure(picture, game.rules.data, training.seat, measured.value));
  }
  function choose(): void {
    training.stop();
    onChoose(training.state.value);
  }
  const tools = (
    <>
      <button type="button" className="button small" onClick={choose}>
        Change fighters
      </button>
      <Link to="/" className="button small">
        Leave
      </Link>
    </>
  );
  const shortcuts = TOOLS.map(({ code, use, repeats }) => {
    const action = (): void => use(training);
    return [code, repeats ? action : once(action)] as const;
  });
  return (
    <FightScreen
      bridge={training.match}
      mount={game.mountFight}
      boxes={showsBoxes}
      onPicture={see}
      localPlayers={{ match: training.match, seat: training.seat }}
      stage="live"
      onPause={(isPaused) => training.setMenuOpen(isPaused)}
      tools={tools}
      options={<TrainingOptions training={training} />}
      footer={
        <>
          <Toolbar training={training} />
          <Legend />
        </>
      }
      shortcuts={Object.fromEntries(shortcuts)}
    >
      <InputHistory history={training.history} />
      <Readout measured={measured} />
      <TrainingStatus training={training} />
      <FileDrop onFile={(file) => training.load(file)} />
    </FightScreen>
  );
}

/** Works the tools from the buttons of a gamepad that are bound to nothing. */
function usePadTools(training: TrainingMatch): void {
  usePadPress(({ input, player }) => {
    if (isBound(preferences.value.pads, input, columnOfPad(player))) return;
    if (document.querySelector('dialog[open]')) return;
    TOOLS.find(({ pad }) => pad === input)?.use(training);
  });
}
