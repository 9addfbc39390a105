/** What a call gives back: the command's JSON, and places as JavaScript counts them. */

export type Severity = 'error' | 'warning';
export type Precision = 'lowp' | 'mediump' | 'highp';

/** Where a name is declared. */
export interface Position {
  file: string;
  /** From 1, whatever `#line` says. */
  line: number;
  /** An index into the file's string. */
  start: number;
  /** The same, in the file's UTF-8. */
  byte_start: number;
}

/** A stretch of a file: `text.slice(start, end)`. */
export interface Place extends Position {
  /** From 1, in UTF-16 units. */
  column: number;
  end: number;
  byte_end: number;
}

/** The fault of a file in the wrong encoding, which has no place. */
export type WholeFile = { file: string } & Record<Exclude<keyof Place, 'file'>, null>;

export interface Message {
  severity: Severity;
  message: string;
  /** The message as the command shows it, with the source quoted. */
  rendered: string;
  /** The option whose absence most likely explains it. */
  lacks: 'include' | 'prelude' | 'shadertoy' | null;
}

export interface Fix {
  description: string;
  /** What to replace and the `text` to put there, if one change will do. */
  replacement: (Place & { text: string }) | null;
}

export type Diagnostic = Message &
  (Place | WholeFile) & {
    notes: string[];
    /** The macro whose use gave the text at fault. */
    macro: string | null;
    related: (Place & { message: string })[];
    fix: Fix | null;
  };

/** A translation. All is `null` after a rejection, and with `check`. */
export interface Code {
  /** The text, for every output but `spirv`. */
  code: string | null;
  /** The words of a SPIR-V module. */
  spirv: number[] | null;
  /** What a host must bind, for `spirv`, `wgsl`, `msl` and `hlsl`. */
  layout: Layout | null;
}

export interface Report extends Code {
  file: string;
  accepted: boolean;
  diagnostics: Diagnostic[];
  attributes: FlatVariable[];
  uniforms: FlatVariable[];
  hashed_names: { name: string; hashed_name: string }[];
  /** For `hlsl9` and `hlsl11`. */
  registers: { name: string; type: string; precision: Precision | null; array_length: number | null; index: number }[];
  /** `null` after a rejection. */
  interface: Interface | null;
  /** The limit that `interface` alone passed, if it did. */
  interface_left_out?: string;
  /** The typed tree and the dependency graph, if they were asked for. */
  dumps: string | null;
}

export interface LinkReport extends Code {
  /** The name of the vertex shader. */
  vertex: string;
  /** The name of the fragment shader. */
  fragment: string;
  linked: boolean;
  /** Empty if either shader is rejected. */
  diagnostics: (Message & { places: Place[] })[];
}

export interface Program {
  vertex: Report;
  fragment: Report;
  link: LinkReport;
}

/** A variable with its structs flattened, as `getActiveUniform` names it. */
export interface FlatVariable {
  name: string;
  mapped_name: string;
  type: string;
  size: number;
  precision: Precision | null;
}

/** What a shader shares with its host and with the other stage. */
export interface Interface {
  version: 100 | 300;
  num_views: number | null;
  attributes: Variable[];
  uniforms: Variable[];
  input_varyings: Variable[];
  output_varyings: Variable[];
  outputs: Variable[];
  uniform_blocks: UniformBlock[];
  name_map: Record<string, string>;
}

export interface Variable extends Position {
  name: string;
  mapped_name: string;
  /** `null` for a struct. */
  type: string | null;
  precision: Precision | null;
  array_size: number | null;
  struct_name: string | null;
  mapped_struct_name: string | null;
  fields: Variable[];
  static_use: boolean;
  active: boolean;
  location: number | null;
  index: number | null;
  interpolation: 'smooth' | 'centroid' | 'flat';
  invariant: boolean;
  row_major: boolean;
  /** In bytes, within a `std140` block. */
  layout: { offset: number; size: number; array_stride: number; matrix_stride: number } | null;
}

export interface UniformBlock extends Position {
  name: string;
  mapped_name: string;
  instance_name: string | null;
  array_size: number | null;
  layout: 'std140' | 'shared' | 'packed';
  /** In bytes, if it is `std140`. */
  size: number | null;
  fields: Variable[];
  static_use: boolean;
  active: boolean;
}

export interface Layout {
  vertex_entry_point: string | null;
  fragment_entry_point: string | null;
  buffers: { block: string | null; binding: Binding; slots: Slots; size: number; members: BufferMember[] }[];
  textures: { name: string; type: string; texture: Binding; sampler: Binding; slots: Slots }[];
  attributes: Location[];
  varyings: Location[];
  outputs: Location[];
}

export interface Binding {
  group: number;
  binding: number;
}

/** Metal's slot, in each stage that uses the resource. */
export interface Slots {
  vertex: number | null;
  fragment: number | null;
}

export interface BufferMember {
  name: string;
  type: string;
  array_size: number | null;
  offset: number;
  array_stride: number;
  matrix_stride: number;
  row_major: boolean;
}

export interface Location {
  name: string;
  type: string;
  location: number;
  index: number;
}
