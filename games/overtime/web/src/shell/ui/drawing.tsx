import { type ReactNode, useEffect, useEffectEvent, useRef } from 'react';
import { BACKDROPS, PORTRAITS } from '../../art/artwork.ts';
import { drawFigure, drawPortrait, drawStageThumbnail, drawTitle } from '../../art/portrait.ts';
import type { FighterId, StageId } from '../../generated/overtime.ts';
import { useArtwork } from '../artwork.ts';
import { useReducedMotion } from '../settings/preferences.ts';

/** The figures' animations count sixtieths of a second, and are smooth enough at every third. */
const TICK_MS = 1000 / 60;
const TICKS_A_FRAME = 3;

type FighterProps<Draw extends (...args: never[]) => void> = Parameters<Draw>[2] & {
  fighter: FighterId;
};

export function Portrait({ fighter, ...look }: FighterProps<typeof drawPortrait>): ReactNode {
  const upload = useArtwork()[PORTRAITS[fighter]];
  const draw = (canvas: HTMLCanvasElement): void => drawPortrait(canvas, fighter, look, upload);
  return <Drawing className="portrait" of={[fighter, look, upload?.src]} draw={draw} />;
}

/** A whole fighter, who moves unless motion is reduced. */
export function Figure({ fighter, ...look }: FighterProps<typeof drawFigure>): ReactNode {
  const draw = (canvas: HTMLCanvasElement, tick: number): void =>
    drawFigure(canvas, fighter, { ...look, tick });
  const moves = !useReducedMotion();
  return <Drawing className="figure" of={[fighter, look]} draw={draw} moves={moves} />;
}

export function Scenery({ stage }: { stage: StageId }): ReactNode {
  const upload = useArtwork()[BACKDROPS[stage]];
  const draw = (canvas: HTMLCanvasElement): void => drawStageThumbnail(canvas, stage, upload);
  return <Drawing className="scenery" of={[stage, upload?.src]} draw={draw} />;
}

/** Words in the game's own lettering. */
export function Title({ text }: { text: string }): ReactNode {
  const draw = (canvas: HTMLCanvasElement): void => drawTitle(canvas, text.toUpperCase());
  return (
    <>
      <Drawing className="title" of={text} draw={draw} />
      <span className="unseen">{text}</span>
    </>
  );
}

interface DrawingProps {
  className: string;
  /** Plain data that differs whenever the picture does. */
  of: unknown;
  draw(canvas: HTMLCanvasElement, tick: number): void;
  moves?: boolean;
}

/** A canvas that is sized by the style sheet and drawn again when that changes. */
function Drawing({ className, of, draw, moves = false }: DrawingProps): ReactNode {
  const ref = useRef<HTMLCanvasElement>(null);
  const paint = useEffectEvent((tick: number): void => {
    if (ref.current?.clientWidth) draw(ref.current, tick);
  });
  const subject = JSON.stringify(of);

  useEffect(() => {
    if (ref.current === null) return;
    let tick = 0;
    let request = 0;
    function animate(nowMs: number): void {
      request = requestAnimationFrame(animate);
      if (nowMs / TICK_MS < tick + TICKS_A_FRAME) return;
      tick = Math.floor(nowMs / TICK_MS);
      paint(tick);
    }
    if (moves) request = requestAnimationFrame(animate);
    // It also reports the size that the canvas starts with.
    const observer = new ResizeObserver(() => paint(tick));
    observer.observe(ref.current);
    return () => {
      observer.disconnect();
      cancelAnimationFrame(request);
    };
  }, [subject, moves]);

  return (
    <span className={`drawing ${className}`} aria-hidden="true">
      <canvas ref={ref} />
    </span>
  );
}
