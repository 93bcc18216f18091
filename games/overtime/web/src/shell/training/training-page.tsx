import { type ReactNode, useCallback, useState } from 'react';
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
import { Drill, FIRST_REGIMEN, type Regimen } from './drill.ts';
import { DrillNews, DrillOptions } from './drill-options.tsx';
import { InputHistory, type Measure, measure, Readout } from './readouts.tsx';
import { TOOLS, Toolbar } from './toolbar.tsx';

/** Practice against a dummy. Once the game has loaded, it asks nothing of the server. */
export function TrainingPage(): ReactNode {
  return <Loading load={loadGame}>{(game) => <Training game={game} />}</Loading>;
}

function Training({ game }: { game: Game }): ReactNode {
  const tables = game.rules.data;
  const [picks, setPicks] = useState(() => recallPicks(tables));
  const [regimen, setRegimen] = useState(FIRST_REGIMEN);
  const [isChoosing, setIsChoosing] = useState(false);

  if (isChoosing) {
    const train = (chosen: Picks): void => {
      setPicks(chosen);
      setIsChoosing(false);
    };
    return <Select mode="training" tables={tables} onDone={train} onBack={() => train(picks)} />;
  }
  function choose(kept: Regimen): void {
    setRegimen(kept);
    setIsChoosing(true);
  }
  return <Session game={game} picks={picks} regimen={regimen} onChoose={choose} />;
}

interface GymProps {
  game: Game;
  /** Goes to choose other fighters, keeping this. */
  onChoose(regimen: Regimen): void;
}

function Session(props: GymProps & { picks: Picks; regimen: Regimen }): ReactNode {
  const { game, picks, regimen, onChoose } = props;
  const start = useCallback(() => new Drill(game.rules, picks, regimen), [game, picks, regimen]);
  const drill = useOwned(start);
  return drill && <Gym game={game} drill={drill} onChoose={onChoose} />;
}

function Gym({ game, drill, onChoose }: GymProps & { drill: Drill }): ReactNode {
  const { showsBoxes } = useValue(drill.state);
  const [measured] = useState(() => new Store<Measure | null>(null));
  usePadTools(drill);

  function choose(): void {
    drill.stop();
    onChoose(drill.state.value);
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
    const action = (): void => use(drill);
    return [code, repeats ? action : once(action)] as const;
  });
  return (
    <FightScreen
      bridge={drill.match}
      mount={game.mountFight}
      boxes={showsBoxes}
      onPicture={(picture) => measured.set(measure(picture, game.rules.data, measured.value))}
      hands={{ match: drill.match, seat: drill.seat }}
      stage="live"
      onPause={(isPaused) => drill.hold(isPaused)}
      tools={tools}
      options={<DrillOptions drill={drill} />}
      footer={
        <>
          <Toolbar drill={drill} />
          <Legend />
        </>
      }
      shortcuts={Object.fromEntries(shortcuts)}
    >
      <InputHistory history={drill.history} />
      <Readout measured={measured} />
      <DrillNews drill={drill} />
      <FileDrop onFile={(file) => drill.load(file)} />
    </FightScreen>
  );
}

/** Works the tools from the buttons of a gamepad that are bound to nothing. */
function usePadTools(drill: Drill): void {
  usePadPress(({ input, player }) => {
    if (isBound(preferences.value.pads, input, columnOfPad(player))) return;
    if (document.querySelector('dialog[open]')) return;
    TOOLS.find(({ pad }) => pad === input)?.use(drill);
  });
}
