// RFC 6455, section 5.2.
const FINAL_TEXT = 0x81;
const [LENGTH_IN_16_BITS, LENGTH_IN_64_BITS] = [126, 127];

function headerBytes(length: number): number {
  if (length < LENGTH_IN_16_BITS) return 2;
  return length <= 0xffff ? 4 : 10;
}

/** A server's WebSocket messages, end to end. `ws` would make two writes of each, which costs more than a move's rules. */
export function textMessages(texts: readonly string[]): Buffer {
  const lengths = texts.map((text) => Buffer.byteLength(text));
  const bytes = Buffer.allocUnsafe(lengths.reduce((total, length) => total + headerBytes(length) + length, 0));
  let at = 0;
  texts.forEach((text, index) => {
    const length = lengths[index] as number;
    const header = headerBytes(length);
    bytes[at] = FINAL_TEXT;
    if (header === 2) {
      bytes[at + 1] = length;
    } else if (header === 4) {
      bytes[at + 1] = LENGTH_IN_16_BITS;
      bytes.writeUInt16BE(length, at + 2);
    } else {
      bytes[at + 1] = LENGTH_IN_64_BITS;
      bytes.writeBigUInt64BE(BigInt(length), at + 2);
    }
    at += header + bytes.write(text, at + header);
  });
  return bytes;
}
