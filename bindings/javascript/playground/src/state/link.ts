/**
 * A project as the fragment of a URL: `#v1.`, and then its JSON in zlib's format and base64url.
 *
 * Links are kept for ever, so version 1 must always open. A field may be added; any other change takes a new version.
 */

import { type Project, parseProject } from './project';

const VERSION = 1;
/** In bytes of JSON. */
const LARGEST = 1 << 20;
/** Deflate multiplies by about a thousand at most, so a slice cannot overshoot the limit by much. */
const SLICE = 1024;

/** Its message is a sentence for the user. */
export class LinkError extends Error {}

/** There is none for a project that is too large. */
export async function encodeLink(project: Project): Promise<string | undefined> {
  if (project.vertex.length + project.fragment.length > LARGEST) return undefined;
  const json = new Blob([JSON.stringify(project)]);
  if (json.size > LARGEST) return undefined;
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream('deflate'))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(''));
  return `#v${VERSION}.${base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')}`;
}

export async function decodeLink(hash: string): Promise<Project> {
  const [, version, payload = ''] = /^#v([1-9]\d{0,5})\.(.*)$/.exec(hash) ?? [];
  if (Number(version) > VERSION) {
    throw new LinkError(`This link is of version ${version}, and needs a newer playground than this one.`);
  }
  try {
    return parseProject(await inflate(atob(payload.replaceAll('-', '+').replaceAll('_', '/'))));
  } catch (cause) {
    if (cause instanceof LinkError) throw cause;
    throw new LinkError('This link is damaged. It may have been cut short when it was copied.', { cause });
  }
}

async function inflate(bytes: string): Promise<string> {
  let read = 0;
  const slices = new ReadableStream<BufferSource>({
    pull(stream) {
      if (read >= bytes.length) stream.close();
      else stream.enqueue(Uint8Array.from(bytes.slice(read, (read += SLICE)), (byte) => byte.charCodeAt(0)));
    },
  });
  const reader = slices.pipeThrough(new DecompressionStream('deflate')).getReader();
  const chunks: BlobPart[] = [];
  for (let size = 0; size <= LARGEST;) {
    const { done, value } = await reader.read();
    if (done) return new Blob(chunks).text();
    chunks.push(value);
    size += value.length;
  }
  await reader.cancel();
  throw new LinkError(`This link holds more than ${LARGEST >> 20} MiB, which no link of this playground does.`);
}
