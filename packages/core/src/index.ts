export type { InputEdges, InputFrame } from './input.ts';
export { deriveInputEdges, LogicalInputBuffer } from './input.ts';
export type { Advance, FixedStepperOptions, OverflowPolicy, Step } from './stepper.ts';
export { FixedStepper } from './stepper.ts';
export type { InputTape, InputTapeChange, InputTapeRecorderOptions, TapeFrame } from './tape.ts';
export { InputTapePlayer, InputTapeRecorder } from './tape.ts';
