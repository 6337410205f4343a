import { crc32, deflateSync } from 'node:zlib'

const SIGNATURE = Buffer.from('89504e470d0a1a0a', 'hex')
const COLOUR_TYPES = { grey: 0, rgb: 2 }
const NO_FILTER = Buffer.from([0])

function encodeChunk(type: string, data: Buffer): Buffer {
  const body = Buffer.concat([Buffer.from(type), data])
  const framed = Buffer.concat([Buffer.alloc(4), body, Buffer.alloc(4)])
  framed.writeUInt32BE(data.length)
  framed.writeUInt32BE(crc32(body), framed.length - 4)
  return framed
}

function encodePng(colour: keyof typeof COLOUR_TYPES, width: number, rows: Buffer[]): Buffer {
  const header = Buffer.alloc(13)
  header.writeUInt32BE(width)
  header.writeUInt32BE(rows.length, 4)
  header.writeUInt8(8, 8) // Bits in a sample.
  header.writeUInt8(COLOUR_TYPES[colour], 9)
  const pixels = Buffer.concat(rows.flatMap((row) => [NO_FILTER, row]))
  return Buffer.concat([
    SIGNATURE,
    encodeChunk('IHDR', header),
    encodeChunk('IDAT', deflateSync(pixels, { level: 0 })),
    encodeChunk('IEND', Buffer.alloc(0)),
  ])
}

/**
 * A PNG whose pixels are the text's bytes, uncompressed, so that a search can find the file. It is small, RGB and
 * without metadata, because DSH 0.1.1 stores only such an image as it came, and re-encodes any other.
 */
export function makePng(text: string): Buffer {
  const width = Math.ceil(Buffer.byteLength(text) / 3)
  const row = Buffer.alloc(width * 3)
  row.write(text)
  return encodePng('rgb', width, [row])
}

/** A grey megapixel, which DSH 0.1.1 re-encodes to store it, and shrinks for the model. No text would survive that. */
export function makeLargePng(): Buffer {
  const side = 1000
  const rows = Array.from({ length: side }, (_, index) => Buffer.alloc(side, index % 256))
  return encodePng('grey', side, rows)
}
