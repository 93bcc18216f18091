import type { ReactNode } from 'react';

/** The lobby's picture: a keyboard meets a briefcase, at five to midnight. */
export function Poster(): ReactNode {
  return (
    <svg className="poster" viewBox="0 0 640 500" role="img">
      <title>Two colleagues fight in an office at night</title>
      <Room />
      <path
        className="yellow"
        transform="translate(-84 -96) scale(1.32)"
        d="m338 150 15 45 42-26-15 47 50 4-42 28 36 35-49-5 2 50-33-37-28 41-3-49-48 12 31-39-44-22 48-11-20-45 44 20z"
      />
      <Defender />
      <Attacker />
      <Sheet at="translate(282 66) rotate(24)" />
      <Sheet at="translate(316 372) rotate(-32)" />
      <Sheet at="translate(580 230) rotate(14)" />
    </svg>
  );
}

function Room(): ReactNode {
  return (
    <>
      <rect className="wall" x="8" y="8" width="624" height="484" rx="10" />
      <rect className="sky" x="44" y="44" width="400" height="270" />
      <path className="paper" d="M104 66a30 30 0 1 0 28 42 25 25 0 0 1-28-42z" />
      <path
        className="night bare"
        d="M44 314V200h50v-40h46v80h40V130h60v90h44v-50h54v70h40v-90h66v164z"
      />
      <path
        className="yellow bare"
        d="M58 216h9v12h-9zm50-40h9v12h-9zm86-30h9v12h-9zm22 0h9v12h-9zm180 20h9v12h-9zm22 24h9v12h-9zM72 262h9v12h-9z"
      />
      <path d="M44 44h400v270H44zm133 0v270M311 44v270" />
      <path className="paper" d="M32 314h424v14H32z" />
      <circle className="paper" cx="548" cy="84" r="44" />
      <path d="M548 84V60m0 24-17-28M548 120v-4m36-32h-4m-68 0h4" />
      <path className="night" d="M8 420h624v62a10 10 0 0 1-10 10H18a10 10 0 0 1-10-10z" />
      <path
        className="ink bare"
        d="M60 458a130 12 0 1 0 260 0 130 12 0 1 0-260 0m320 0a110 12 0 1 0 220 0 110 12 0 1 0-220 0"
      />
    </>
  );
}

function Attacker(): ReactNode {
  return (
    <>
      <Limb color="slate" width={32} d="m168 334-40 58-42 44" />
      <Limb color="slate" width={32} d="m184 334 62 32 4 72" />
      <path className="paper" d="m68 424 34 20 8 14H66q-12-14 2-34zm164 14h36q26 4 26 20h-62z" />
      <Limb color="red" width={24} d="m176 240-52 22 14 38" />
      <circle className="tan" cx="143" cy="306" r="15" />
      <path className="red" d="M166 222q34-14 68 12l-28 108-58-14z" />
      <path className="paper" d="m188 218 34 8-22 30z" />
      <path className="yellow" d="m203 232-2 16-30 42-18 4 2-19 38-32z" />
      <circle className="tan" cx="212" cy="182" r="38" />
      <path
        className="ginger"
        d="M176 192q-18-34 4-48l-4-16 20 8 12-16 10 16 22-6-2 16 12 12q-34 10-52 0-2 22-22 34z"
      />
      <path d="m212 172 16 8m10 0 9-6m-24 14v2m18-2v2" />
      <path className="paper" d="M216 201h24l-4 10h-18z" />
      <g transform="translate(296 268) rotate(-58)">
        <rect className="paper" x="-8" y="-24" width="132" height="48" rx="6" />
        <path className="keys" d="M12-11h102M12 0h102" />
        <path d="M36 12h52" />
      </g>
      <Limb color="red" width={24} d="m214 250 36 30 38-8" />
      <circle className="tan" cx="298" cy="268" r="15" />
    </>
  );
}

function Defender(): ReactNode {
  return (
    <>
      <Limb color="slate" width={32} d="m490 336-50 40-8 60" />
      <Limb color="slate" width={32} d="m506 336 32 50 30 50" />
      <path className="paper" d="M450 438h-36q-26 4-26 20h62zm136-12-34 16-12 16h48q10-14-2-32z" />
      <path className="teal" d="M474 234q36-20 70-2l-16 112h-60z" />
      <path className="paper" d="m490 228 34-4-20 34z" />
      <circle className="ink" cx="552" cy="166" r="19" />
      <circle className="brown" cx="508" cy="188" r="38" />
      <path className="ink" d="M472 172q10-30 44-24 40 12 28 54-18-8-20-34-26 10-52 4z" />
      <path className="paper" d="M468 182h18v16h-18zm26 0h20v16h-20z" />
      <path d="M486 188h8m20 0h16m-54 2h.1m25 0h.1M488 212q8-6 18 0" />
      <g transform="translate(404 250) rotate(12)">
        <path d="M-18-52v-16h36v16" />
        <rect className="brown" x="-44" y="-52" width="88" height="112" rx="10" />
        <path d="M-44-18h88" />
        <path className="yellow" d="M-9-26H9v18H-9z" />
      </g>
      <Limb color="teal" width={24} d="m514 256-22 40-42-16" />
      <circle className="brown" cx="442" cy="276" r="15" />
    </>
  );
}

/** A thick line with an ink outline. */
function Limb({ d, color, width }: { d: string; color: string; width: number }): ReactNode {
  return (
    <>
      <path d={d} strokeWidth={width + 10} />
      <path d={d} strokeWidth={width} stroke={`var(--${color})`} />
    </>
  );
}

function Sheet({ at }: { at: string }): ReactNode {
  return (
    <g transform={at} strokeWidth="4">
      <path className="paper" d="M0 0h32v42H0z" />
      <path d="M9 12h14M9 21h14M9 30h8" strokeWidth="3" />
    </g>
  );
}
