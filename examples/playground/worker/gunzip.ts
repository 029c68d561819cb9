// `DecompressionStream` would refuse a file of several gzip members, which is what bgzip writes.
import { Inflate, type ZStream } from "pako";

/** Unzips each member in turn, passes over zero padding between them, and checks each one's checksum. */
export function gunzip(name: string): TransformStream<Uint8Array, Uint8Array> {
  const damaged = (): Error => new Error(`${name}: the gzip data is cut short or damaged`);
  let member: Inflate | undefined;
  let input: ZStream;
  return new TransformStream({
    transform(bytes, controller): void {
      for (let at = 0; at < bytes.length; at = bytes.length - input.avail_in) {
        if (!member) {
          while (bytes[at] === 0) at++;
          if (at === bytes.length) return;
          member = new Inflate();
          member.onStart = (stream) => (input = stream);
          member.onData = (text) => controller.enqueue(text);
        }
        if (!member.push(bytes.subarray(at))) throw damaged();
        if (member.ended) member = undefined;
      }
    },
    flush(): void {
      if (member) throw damaged();
    },
  });
}
