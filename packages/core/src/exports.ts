/** Where an object or a text is in an instance's memory, or 0 for a refusal. */
export type Address = number;

/** A Rust `bool`. */
type Flag = 0 | 1;

/** The kinds of object that an instance holds. */
export type Kind = 'stepper' | 'buffer' | 'recorder' | 'player';

/** What `../wasm` exports. Frames, tapes and results that are not listed go by the mailbox. */
export interface Exports extends Record<`${Kind}_free`, (object: Address) => void> {
  readonly memory: WebAssembly.Memory;
  heap_used(): number;

  mailbox_reserve(length: number): Address;
  mailbox_start(): Address;
  mailbox_length(): number;
  mailbox_number(index: number): number;

  stepper_new(tickRate: number, cap: number, carry: boolean): Address;
  stepper_feed(stepper: Address, seconds: number): Flag;
  stepper_take_due(stepper: Address, alreadyRun: number): Flag;
  stepper_take(stepper: Address): void;
  stepper_finish(stepper: Address, ticks: number): void;
  stepper_pause(stepper: Address): void;
  stepper_resume(stepper: Address): void;
  stepper_paused(stepper: Address): Flag;

  // The rest are only in the `INPUT` module.
  buffer_new(): Address;
  buffer_sample(buffer: Address): Flag;
  buffer_next_tick(buffer: Address): void;
  buffer_clear(buffer: Address): void;
  input_edges(): Flag;

  recorder_new(tickRate: number): Address;
  recorder_record(recorder: Address, index: number): Flag;
  recorder_snapshot(recorder: Address): void;
  player_new(): Address;
  player_next(player: Address): Flag;
}
