import type { LocalMatch } from '@tickwright/client';
import { type ReactNode, useCallback, useEffect, useState, useSyncExternalStore } from 'react';
import type { Overtime } from '../../generated/overtime.ts';
import { Fight } from '../fight/fight.tsx';
import { playerName } from '../fight/seat-name.ts';
import { Link } from '../navigation.tsx';
import { SettingsButton } from '../settings/settings-dialog.tsx';
import { Download } from '../ui/files.tsx';
import { PageFrame } from '../ui/page-frame.tsx';
import { Share } from '../ui/share.tsx';
import type { LoadedReplay } from './loaded-replay.ts';
import { PlaybackControls } from './playback-controls.tsx';
import { replayNote } from './replay-note.ts';
import { Takeover } from './takeover.tsx';

const BOT_LEVEL = 1;

/** An open replay: watched, or taken over. */
export function Viewer({ replay }: { replay: LoadedReplay }): ReactNode {
  const { player, mountFight, file, id } = replay;
  const subscribe = useCallback((listener: () => void) => player.onPlayhead(listener), [player]);
  const playhead = useSyncExternalStore(subscribe, () => player.playhead);
  const [taken, setTaken] = useState<{ seat: number; match: LocalMatch<Overtime> } | null>(null);
  const [refusal, setRefusal] = useState<{ tick: number; text: string }>();
  useEffect(() => () => taken?.match.close(), [taken]);

  const names = player.status.room?.seats.map(({ name }, seat) => playerName(name, seat)) ?? [];
  function takeOver(seat: number): void {
    try {
      setTaken({ seat, match: player.takeOver({ seat, bot: BOT_LEVEL }) });
    } catch {
      setRefusal({ tick: playhead.tick, text: `${names[seat]} has left the match by now.` });
    }
  }

  if (taken !== null) {
    return (
      <Takeover
        {...taken}
        mountFight={mountFight}
        onAgain={() => takeOver(taken.seat)}
        onBack={() => setTaken(null)}
      />
    );
  }

  const tools = (
    <>
      {id !== null && (
        <Share
          label="Link to tick"
          path={`/replay/${id}?tick=${playhead.tick}`}
          effect="It opens the replay at this moment."
          onOpen={() => player.pause()}
        />
      )}
      <SettingsButton className="button small" />
      <Download file={file} className="button small" />
      <Link to="/replay" className="button small">
        Open a file
      </Link>
    </>
  );
  const controls = (
    <PlaybackControls player={player} playhead={playhead} names={names} onTakeOver={takeOver} />
  );
  const remark =
    refusal?.tick === playhead.tick ? refusal.text : replayNote(player.info, playhead.tick, names);
  return (
    <PageFrame tools={tools} footer={controls} hasShortcuts>
      <Fight bridge={player} mount={mountFight} />
      <div className="remark" role="status">
        {remark !== null && <p className={player.info.result ? 'slip' : 'slip red'}>{remark}</p>}
      </div>
    </PageFrame>
  );
}
