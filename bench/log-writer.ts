import { encodeFrame } from '../src/host/log/zstd.ts'

/** The number of the event that would come next. A settled log ends with a single event. */
export const getNextSeq = (log: string): number => JSON.parse(log.trimEnd().split('\n').at(-1)!).seq + 1

/** Makes more of a log as DSH would: numbered records, in frames with a checksum. */
export class LogWriter {
  readonly #frames: Buffer[] = []
  #lines = ''
  seq: number

  constructor(firstSeq: number) {
    this.seq = firstSeq
  }

  writeEvent(type: string, data: object, extraFields?: object): void {
    this.#lines += `${JSON.stringify({ type, seq: this.seq++, time: Date.now(), data, ...extraFields })}\n`
  }

  /** Several chunks of a streamed text, packed in one record. */
  writeChunks(position: object, texts: string[]): void {
    const data = { ...position, dt: texts.slice(1).map(() => 13), texts }
    this.#lines += `${JSON.stringify({ type: 'text-chunks', seq0: this.seq, time0: Date.now(), data })}\n`
    this.seq += texts.length
  }

  /** The size of the completed frames. */
  get bytes(): number {
    return this.#frames.reduce((sum, { length }) => sum + length, 0)
  }

  endFrame(): void {
    if (this.#lines !== '') this.#frames.push(encodeFrame(this.#lines))
    this.#lines = ''
  }

  end(): Buffer {
    this.endFrame()
    return Buffer.concat(this.#frames)
  }
}
