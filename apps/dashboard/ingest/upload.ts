import { KibitzError } from '#protocol/client/error';

const MIB = 2 ** 20;
/** The server's limit on an upload. */
export const MAX_UPLOAD_MIB = 64;
const PLAIN_UP_TO = MIB;
export const PREVIEW_BYTES = 256 * 1024;

async function isGzipped(file: Blob): Promise<boolean> {
  const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  return first === 0x1f && second === 0x8b;
}

const tooLarge = (): KibitzError => new KibitzError({ status: 413, code: 'too-large', detail: 'It is too large.' });

/** Gives up at the limit, so that a huge file is neither read to its end nor held in memory. */
async function gzip(file: Blob): Promise<Blob> {
  const reader = file.stream().pipeThrough(new CompressionStream('gzip')).getReader();
  const chunks: BlobPart[] = [];
  let size = 0;
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    chunks.push(read.value);
    size += read.value.length;
    if (size > MAX_UPLOAD_MIB * MIB) {
      await reader.cancel();
      throw tooLarge();
    }
  }
  return new Blob(chunks);
}

/** A file as it is to be sent: gzipped, unless it is small or gzipped already. */
export async function packed(file: Blob): Promise<Blob> {
  if (!(await isGzipped(file)) && file.size > PLAIN_UP_TO) return gzip(file);
  if (file.size > MAX_UPLOAD_MIB * MIB) throw tooLarge();
  // A copy, since sending a file that has changed on disk would fail as if the server were away.
  return new Blob([await file.arrayBuffer()]);
}
