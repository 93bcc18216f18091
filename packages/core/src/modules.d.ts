// `../wasm` compiled, in base64. `scripts/build-core` writes modules.js beside the compiled sources.

/** The module with only the stepper, so that a page that imports nothing else bundles nothing else. */
export declare const STEPPER: string;

/** The module that also has the input buffer and tapes. */
export declare const INPUT: string;
