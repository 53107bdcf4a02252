// A link that holds a scene file: #scene= and the file, gzipped, in base64url.

const PREFIX = "#scene=", MAX_BYTES = 64 << 20;

export const isLink = (hash: string): boolean => hash.startsWith(PREFIX);

export async function linkTo(text: string): Promise<string> {
  const bytes = await new Response(new Blob([text]).stream().pipeThrough(new CompressionStream("gzip"))).bytes();
  const code = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return new URL(PREFIX + code.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""), location.href).href;
}

export async function readLink(hash: string): Promise<Uint8Array> {
  let total = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      total += chunk.length;
      if (total > MAX_BYTES) throw new RangeError();
      stream.enqueue(chunk);
    },
  });
  try {
    const packed = Uint8Array.from(atob(hash.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));
    return await new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip")).pipeThrough(limit)).bytes();
  } catch (cause) {
    throw new Error(total > MAX_BYTES ? "it holds more than the limit of 64 MiB" : "it is damaged, or was cut short; ask for the whole link again", { cause });
  }
}
