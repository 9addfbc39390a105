/** The uniforms that the page fills, by the names that Shadertoy and others give them. */

import type { Slot } from '../worker/messages';
import { TEXTURE_SIZE } from './textures';

export interface Moment {
  time: number;
  delta: number;
  frame: number;
  width: number;
  height: number;
  /** As Shadertoy's `iMouse`. */
  pointer: number[];
}

interface Source {
  name: RegExp;
  type: RegExp;
  label: string;
  numbers: (moment: Moment) => number[];
}

const SOURCES: Source[] = [
  { name: /^(u_?|i)?time$|^iChannelTime\[/i, type: /^float$/, label: 'the clock', numbers: ({ time }) => [time] },
  {
    name: /^(u_?|i)?resolution$/i,
    type: /^vec[23]$/,
    label: 'size in pixels',
    numbers: (it) => [it.width, it.height, 1],
  },
  { name: /^(u_?|i)?mouse$/i, type: /^vec[24]$/, label: 'drag on the picture', numbers: ({ pointer }) => pointer },
  { name: /^(u_?|i)?frame$/i, type: /^(int|float)$/, label: 'count of frames', numbers: ({ frame }) => [frame] },
  { name: /^iTimeDelta$/, type: /^float$/, label: 'time of a frame', numbers: ({ delta }) => [delta] },
  { name: /^iFrameRate$/, type: /^float$/, label: 'frames a second', numbers: ({ delta }) => [1 / (delta || 1 / 60)] },
  { name: /^iDate$/, type: /^vec4$/, label: 'the date', numbers: date },
  { name: /^iSampleRate$/, type: /^float$/, label: '44100', numbers: () => [44100] },
  {
    name: /^iChannelResolution\[/,
    type: /^vec3$/,
    label: 'size of a texture',
    numbers: () => [TEXTURE_SIZE, TEXTURE_SIZE, 1],
  },
];

export function automaticSource({ name, type }: Slot): Source | undefined {
  return SOURCES.find((source) => source.name.test(name) && source.type.test(type));
}

function date(): number[] {
  const now = new Date();
  const seconds = (now.getTime() - new Date(now).setHours(0, 0, 0, 0)) / 1000;
  return [now.getFullYear(), now.getMonth(), now.getDate(), seconds];
}
