import type { Voice } from './recipes.ts';

/** An exponential ramp cannot reach 0, so a voice dies away to this share of its gain. */
const FAINT = 0.004;
const NOISE_SECONDS = 1;
/** The limiter adds gain of its own, and lets the first crack of a heavy blow through. */
const HEADROOM = 0.75;

/** Hiss that is the same every time, so that how loud a sound gets is not left to chance. */
function fillWithNoise(samples: Float32Array): void {
  let state = 1;
  for (const index of samples.keys()) {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) | 0;
    samples[index] = state / 2 ** 31;
  }
}

/** Turns recipes into Web Audio nodes, each of which lets itself go when it has sounded. */
export class Synthesiser {
  private readonly noise: AudioBuffer;
  /** Keeps sounds that coincide from clipping. */
  private readonly limiter: DynamicsCompressorNode;

  constructor(private readonly context: BaseAudioContext) {
    this.noise = context.createBuffer(1, context.sampleRate * NOISE_SECONDS, context.sampleRate);
    fillWithNoise(this.noise.getChannelData(0));
    this.limiter = new DynamicsCompressorNode(context, { threshold: -9, ratio: 20, attack: 0.001 });
    this.limiter.connect(new GainNode(context, { gain: HEADROOM })).connect(context.destination);
  }

  /** `pan` runs from -1 on the left to 1 on the right. */
  play(voices: readonly Voice[], gain: number, pan: number): void {
    const { context } = this;
    const output = new StereoPannerNode(context, { pan });
    output.connect(this.limiter);
    for (const voice of voices) {
      const start = context.currentTime + (voice.delayMs ?? 0) / 1000;
      const end = start + voice.ms / 1000;
      const peak = voice.gain * gain;
      const envelope = new GainNode(context, { gain: 0 });
      envelope.gain
        .setValueAtTime(0, start)
        .linearRampToValueAtTime(peak, start + (voice.attackMs ?? 2) / 1000)
        .exponentialRampToValueAtTime(peak * FAINT, end);

      const [source, pitched] = this.sourceOf(voice);
      pitched.frequency
        .setValueAtTime(voice.hertz[0], start)
        .exponentialRampToValueAtTime(voice.hertz[1], end);
      pitched.connect(envelope).connect(output);
      source.start(start);
      source.stop(end);
    }
  }

  /** What makes a voice's sound, and what gives it its pitch. */
  private sourceOf({ wave }: Voice): [AudioScheduledSourceNode, OscillatorNode | BiquadFilterNode] {
    if (wave !== 'noise') {
      const oscillator = new OscillatorNode(this.context, { type: wave });
      return [oscillator, oscillator];
    }
    const source = new AudioBufferSourceNode(this.context, { buffer: this.noise, loop: true });
    const band = new BiquadFilterNode(this.context, { type: 'bandpass', Q: 0.9 });
    source.connect(band);
    return [source, band];
  }
}
