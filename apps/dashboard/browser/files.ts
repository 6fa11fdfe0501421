import type { TextFile } from '#game/levels';
import { decodeText } from '#protocol/text';

/** Hands the browser a file to save. */
export function download(name: string, text: string, type = 'application/json'): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([text], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export async function readFile(file: File): Promise<TextFile> {
  const text = decodeText(new Uint8Array(await file.arrayBuffer()), file.name);
  if (!text.ok) throw new Error(text.detail);
  return { name: file.name, text: text.value };
}
