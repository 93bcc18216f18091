import type {
  FighterId,
  MoveId,
  MovePart,
  Picture,
  Tables,
  Tally,
} from '../../generated/overtime.ts';

/** What one fighter did in an exchange, and what to call it. */
export interface NamedTally extends Tally {
  title: string;
}

/** What the readout shows, from the side of the fighter that the player controls. */
export interface Measure {
  advantage: number | null;
  dealt: NamedTally | null;
  taken: NamedTally | null;
  /** The move that the player is making, which may yet miss. */
  current: { name: string; part: MovePart } | null;
}

/** Reads a picture for the player in `seat`. It gives `before` itself if nothing has changed. */
export function measure(
  { training, fighters }: Picture,
  tables: Tables,
  seat: 0 | 1,
  before: Measure | null,
): Measure | null {
  if (training === null) return null;
  const { advantage, exchange } = training;
  const other = seat === 0 ? 1 : 0;
  const { id, attack } = fighters[seat];
  const now: Measure = {
    advantage: advantage !== null && seat === 1 ? -advantage : advantage,
    dealt: named(exchange[seat], tables, id),
    taken: named(exchange[other], tables, fighters[other].id),
    current: attack && { name: moveName(tables, id, attack.id), part: attack.part },
  };
  return JSON.stringify(now) === JSON.stringify(before) ? before : now;
}

function named(tally: Tally | null, tables: Tables, fighter: FighterId): NamedTally | null {
  if (tally === null) return null;
  const name = moveName(tables, fighter, tally.lastMove);
  if (tally.moves === 1) return { ...tally, title: name };
  const series = tally.blocked === 0 ? 'Combo' : 'String';
  return { ...tally, title: `${series} into ${name}` };
}

function moveName(tables: Tables, fighter: FighterId, move: MoveId): string {
  const cards = tables.moveLists[tables.fighters.findIndex(({ id }) => id === fighter)];
  return cards?.find(({ id }) => id === move)?.name ?? move;
}
