/** The module compiled from `../wasm`, in base64. `scripts/build-core` writes it beside the rest. */
export declare const BASE64: string;
