// Generated from the Rust types by `UPDATE_GOLDEN=1 cargo test -p overtime-rules`.

export type Overtime = { picture: Picture, event: FightEvent, command: TrainingCommand, data: Tables };

/** One moment of a match. Lengths are in milli-pixels from the middle of the floor, with y up. */
export type Picture = {
/** In seat order. */
fighters: [FighterPicture, FighterPicture], projectiles: Array<ProjectilePicture>,
/** Every box that counts on this tick, where it is on the stage. */
boxes: Array<BoxPicture>, stage: StageId, phase: RoundPhase,
/** How much of the phase has passed, from 0 to 1. */
phaseProgress: number, round: number,
/** Whether this round decides the match, whoever wins it. */
finalRound: boolean, roundsToWin: number,
/** The round's clock, rounded up. Training has none. */
secondsLeft: number | null,
/** Whether the fight is frozen by a hit or a block. */
hitstop: boolean, superFreeze: SuperFreeze | null, pause: Pause | null, training: TrainingPicture | null, };

export type FighterPicture = { id: FighterId, x: number, y: number, vx: number, vy: number,
/** 1 is to the right. */
facing: 1 | -1, stance: Stance, guarding: boolean, invulnerable: boolean, action: Action,
/** How much of a timed action has passed, from 0 to 1. */
progress: number, attack: AttackPicture | null, health: number, maxHealth: number,
/** A super takes all of `maxMeter`. */
meter: number, maxMeter: number,
/** The combo that this fighter is dealing, from its first hit until the other recovers. */
combo: Combo | null, wins: number, };

export type AttackPicture = { id: MoveId, part: MovePart,
/** How much of that part has passed, from 0 to 1. */
progress: number,
/** Where the move hits, grabs or lets go of its projectile, from the feet as if facing right. */
hitBox: Rect, };

export type Combo = { hits: number, damage: number, };

/** A thrown thing in flight. `x` and `y` are its middle. */
export type ProjectilePicture = { seat: number, id: ProjectileId, x: number, y: number, vx: number, vy: number,
/** Ticks since it was thrown. */
age: number, };

export type BoxPicture = { seat: number, kind: BoxKind, rect: Rect, };

export type BoxKind = "push" | "hurt" | "hit" | "throw";

/** The fight stands still while a super is announced. */
export type SuperFreeze = {
/** Whose super it is, in seat order. */
seats: [boolean, boolean],
/** From 0 to 1. */
progress: number, };

/** The match is waiting for a player. If both are away, this is the one nearer to a forfeit. */
export type Pause = { seat: number,
/** Until that player forfeits, rounded up. */
secondsLeft: number, };

export type TrainingPicture = { dummy: Dummy,
/** How many ticks before the dummy seat 0 could act after the last exchange, once both can. */
advantage: number | null,
/** The last combo, or the last blocked hit as 0 hits and its chip damage. */
exchange: Combo, };

export type RoundPhase = "intro" | "fight" | "outro" | "over";

/** What a fighter is busy with. */
export type Action = "free" | "takeOff" | "landing" | "dash" | "backDash" | "attack" | "blockStun" | "hitStun" | "held" | "escape" | "tumble" | "down" | "wakeUp" | "knockedOut" | "cheer" | "slump";

/** Something that happened in a match. */
export type FightEvent = { "roundStart": { round: number, } } | { "fight": { round: number, } } | { "swing": { seat: number, id: MoveId, weight: Weight, } } | { "jump": { seat: number, } } | { "land": { seat: number, } } | { "dash": { seat: number, } } | { "toss": { seat: number, id: ProjectileId, } } | { "hit": Contact } | { "block": Contact } | { "absorb": Contact } | { "grab": { seat: number, id: MoveId, } } | { "escape": { x: number, y: number, } } | { "clash": { x: number, y: number, } } | { "knockdown": { seat: number, } } | { "roundEnd": { round: number, finish: Finish, winner: number | null, } } | { "forfeit": { seat: number, } };

/** A move touching a fighter. */
export type Contact = {
/** Whose move it was. */
attacker: number, id: MoveId, weight: Weight,
/** The health that it took. */
damage: number,
/** Whether it caught the other fighter starting a move. */
counter: boolean,
/** Its place in the combo, from 1; 0 if it was blocked or absorbed. */
combo: number,
/** Where, in milli-pixels right of the middle of the stage. */
x: number,
/** Where, in milli-pixels above the floor. */
y: number, };

/** What ended a round. */
export type Finish = "knockout" | "time";

/** The fixed data. Lengths are in milli-pixels. */
export type Tables = {
/** How far from the middle a fighter's feet may go. */
wall: number, stages: Array<StageSpec>,
/** The names of the computer's levels, from level 0. */
botLevels: Array<string>, fighters: Array<FighterSpec>,
/** What to tell a player of each fighter's moves, in the order of `fighters`. */
moveLists: Array<Array<MoveCard>>, };

/** All that is fixed about a fighter. Lengths are in milli-pixels, and speeds in those a tick. */
export type FighterSpec = { id: FighterId, name: string, style: string,
/** How they play, in a line. */
about: string, forwardSpeed: number, backwardSpeed: number, jumpVx: number, jumpVy: number,
/** Half the width of the body that the other fighter cannot walk through. */
halfWidth: number, standingBox: Rect, crouchingBox: Rect, airborneBox: Rect,
/** In the order of `MoveId`. */
moves: Array<Move>, };

/** One attack. Lengths are in milli-pixels. */
export type Move = { id: MoveId, name: string, about: string,
/** The move can first hit this many ticks after the tick that starts it. */
startupTicks: number, activeTicks: number, recoveryTicks: number, hitBox: Rect,
/** The outstretched limb, which can be hit from the first active tick to the end of the move. */
limbBox: Rect | null, };

export type StageSpec = { id: StageId, name: string, };

/** A line of the move list. */
export type MoveCard = { id: MoveId, name: string, about: string,
/** What to hold while pressing `button`. */
hold: Hold | null, button: Button,
/** The other way to do it: these arrows as if facing right, then light or heavy. */
motion: string | null,
/** How it is blocked; a throw cannot be. */
height: Height | null,
/** Of all its hits together. */
damage: number, startupTicks: number, activeTicks: number, recoveryTicks: number,
/** How many ticks sooner the attacker can act after a hit; null if it knocks down or is made in the air. */
onHit: number | null,
/** The same after a block; null for a throw or a move made in the air. */
onBlock: number | null, };

export type Hold = "forward" | "back" | "down" | "air";

/** A box. In a table it is measured from the feet of a fighter who faces right. */
export type Rect = { left: number, right: number, bottom: number, top: number, };

/** One of the fighters. */
export type FighterId = "intern" | "auditor" | "boss";

/** A place in a fighter's table. Every fighter has a move in each. */
export type MoveId = "standLight" | "standHeavy" | "crouchLight" | "crouchHeavy" | "jumpLight" | "jumpHeavy" | "overhead" | "throw" | "special" | "backSpecial" | "downSpecial" | "super";

export type ProjectileId = "coffee" | "paperPlane" | "calculator" | "paperStorm";

/** `hold` is a throw that has caught someone. */
export type MovePart = "startup" | "active" | "recovery" | "hold";

export type Stance = "standing" | "crouching" | "airborne";

/** An attack button. */
export type Button = "light" | "heavy" | "special" | "grab" | "finisher";

/** How hard a move strikes. */
export type Weight = "light" | "heavy" | "special" | "super";

/** How a move must be blocked: `high` standing, `low` crouching, `mid` either way. */
export type Height = "high" | "mid" | "low";

/** What a whole match is set up with. */
export type Settings = {
/** The length of a round, from 5 to 99; by default 60. */
roundSeconds: number,
/** The rounds that win the match, from 1 to 5; by default 2, which is best of three. */
roundsToWin: number, stage: StageId,
/** No clock and no knockouts; health and meter come back, and seat 1 is a dummy. */
training: boolean, };

/** Where a match is fought. It changes only the picture. */
export type StageId = "openPlan" | "boardroom";

/** What each player brings. */
export type Options = {
/** Who they fight as. */
fighter: FighterId, };

/** An order from either seat. Outside training it does nothing. */
export type TrainingCommand = { "dummy": Dummy } | { "reset": Spot };

/** What seat 1 does in training. `input` leaves it to its own controls, a tape or a bot. */
export type Dummy = "stand" | "crouch" | "block" | "jump" | "input";

/** Where a reset puts the fighters: on their marks, or with the dummy in that corner. */
export type Spot = "left" | "middle" | "right";
