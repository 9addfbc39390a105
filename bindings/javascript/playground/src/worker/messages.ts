/** What the page and the worker say to each other. All that the page must lay out is bounded. */

import type { Output, Severity, Stage } from 'shaderlang';

export interface Request {
  vertex: string;
  fragment: string;
  shadertoy: boolean;
  lint: boolean;
  to: Output;
}

export interface Stretch {
  stage: Stage;
  start: number;
  end: number;
}

export interface Problem {
  severity: Severity;
  message: string;
  notes: string[];
  /** None if it lies in no editor, and two if both shaders are at fault. */
  places: (Stretch & { line: number; column: number })[];
  fix?: Stretch & { description: string; text: string };
  wantsShadertoy?: boolean;
}

export interface Listing {
  /** What is shown, which may be only the start of `whole`. */
  shown: string;
  whole: Blob;
  /** The text to copy, if `whole` is binary. */
  words?: Blob;
  isCut: boolean;
}

export interface Translation {
  to: Output;
  vertex?: Listing;
  fragment?: Listing;
  /** Both stages in one. */
  module?: Listing;
  /** What this language alone has to say of the shaders. */
  remarks: string[];
}

export interface Row {
  depth: number;
  name: string;
  type: string;
  stages: string;
  isActive: boolean;
  location: number | null;
  offset: number | null;
  size: number | null;
  stride: string;
}

export interface Reflection {
  groups: { title: string; rows: Row[] }[];
  remark?: string;
}

/** A uniform that is no array or struct, or an element or field that is none. */
export interface Slot {
  name: string;
  mappedName: string;
  type: string;
  inBlock?: { block: string; offset: number; matrixStride: number; isRowMajor: boolean };
}

/** What WebGL needs to draw. */
export interface Drawing {
  version: 100 | 300;
  vertex: string;
  fragment: string;
  attributes: { name: string; mappedName: string; type: string }[];
  slots: Slot[];
  hasMoreSlots: boolean;
}

export interface Analysis {
  problems: Problem[];
  versions: Record<Stage, 100 | 300 | undefined>;
  translation: Translation;
  reflection: Reflection | undefined;
  drawing: Drawing | undefined;
}
