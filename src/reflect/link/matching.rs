//! What both stages declare must be alike.

use super::error::Error;
use super::{ByName, Linker, by_name, is_built_in, name};
use crate::api::{BlockEntry, Entry, Interface, Interpolation, Precision, SourcePosition, Span};
use crate::base::diagnostic::count;

/// The first way in which two declarations differ.
struct Difference {
    /// The fields that lead to it, each after a dot.
    path: String,
    /// What holds in each stage, such as `is 'vec2'`.
    facts: [String; 2],
    places: [SourcePosition; 2],
}

type Comparison = Result<(), Box<Difference>>;

/// Something of the vertex shader's, and its like in the fragment shader.
#[derive(Clone, Copy)]
struct Pair<'a, T> {
    sides: [(&'a Interface, T); 2],
    places: [SourcePosition; 2],
}

impl<'a, T: Copy> Pair<'a, T> {
    fn agree<K: PartialEq>(self, key: impl Fn(&'a Interface, T) -> K, tell: impl Fn(K) -> String) -> Comparison {
        let keys = self.sides.map(|(interface, side)| key(interface, side));
        if keys[0] == keys[1] {
            return Ok(());
        }
        Err(Box::new(Difference { path: String::new(), facts: keys.map(tell), places: self.places }))
    }

    /// `noun` says what the fields are called.
    fn fields_agree(self, fields: impl Fn(T) -> Span, noun: &str, with_precision: bool) -> Comparison {
        let [(vertex, these), (fragment, those)] = self.sides.map(|(tree, side)| (tree, tree.entries(fields(side))));
        for (number, (this, that)) in (1..).zip(these.iter().zip(those)) {
            let pair = Pair::of_variables((vertex, this), (fragment, that));
            pair.agree(name, |name| format!("has '{name}' as {noun} {number}"))?;
            pair.types_agree(with_precision).map_err(|mut difference| {
                difference.path = format!(".{}{}", name(vertex, this), difference.path);
                difference
            })?;
        }
        self.agree(|_, side| fields(side).range().len(), |length| format!("has {}", count(length, noun)))
    }
}

impl<'a> Pair<'a, &'a Entry> {
    fn of_variables(vertex: (&'a Interface, &'a Entry), fragment: (&'a Interface, &'a Entry)) -> Self {
        Pair { sides: [vertex, fragment], places: [vertex.1.declared_at, fragment.1.declared_at] }
    }

    fn types_agree(self, with_precision: bool) -> Comparison {
        let type_of = |interface: &'a Interface, entry: &Entry| {
            let name = entry.data_type.map_or(interface.text(entry.struct_name.source), |known| known.keyword());
            (if name.is_empty() { "struct" } else { name }, entry.array_size, entry.data_type)
        };
        self.agree(type_of, |(name, length, _)| match length {
            Some(length) => format!("is '{name}[{length}]'"),
            None => format!("is '{name}'"),
        })?;
        if with_precision {
            self.agree(|_, entry| entry.precision, |it| format!("is '{}'", it.map_or("", Precision::keyword)))?;
        }
        self.agree(|_, entry| entry.row_major, |it| format!("is '{}_major'", if it { "row" } else { "column" }))?;
        self.fields_agree(|entry| entry.fields, "field", with_precision)
    }

    fn varyings_agree(self, version: u32) -> Comparison {
        let is = |word: &'static str| move |holds: bool| format!("is {}'{word}'", if holds { "" } else { "not " });
        self.types_agree(false)?;
        self.agree(|_, entry| entry.interpolation == Interpolation::Flat, is("flat"))?;
        self.agree(|_, entry| version == 100 && entry.invariant, is("invariant"))
    }
}

impl Pair<'_, &BlockEntry> {
    fn blocks_agree(self) -> Comparison {
        self.agree(|_, block| block.layout, |layout| format!("is '{}'", layout.keyword()))?;
        self.agree(
            |_, block| block.has_instance(),
            |has| format!("has {} instance name", if has { "an" } else { "no" }),
        )?;
        self.agree(
            |_, block| block.array_size,
            |length| length.map_or("is no array".to_owned(), |length| format!("is an array of {length}")),
        )?;
        self.fields_agree(|block| block.fields, "member", true)
    }
}

impl Linker<'_> {
    fn report(&mut self, name: &str, kind: &str, comparison: Comparison) {
        let Err(difference) = comparison else { return };
        let Difference { path, facts: [vertex, fragment], places } = &*difference;
        let kind = if path.is_empty() { kind } else { "member" };
        self.fault(&Error::Mismatch { path: &format!("{name}{path}"), kind, vertex, fragment }, places.map(Some));
    }

    pub(super) fn match_varyings(&mut self) {
        let Linker { vertex, fragment, .. } = *self;
        let outputs = by_name(vertex, vertex.whole.output_varyings);
        for input in fragment.entries(fragment.whole.input_varyings) {
            let name = name(fragment, input);
            if let Some(output) = outputs.get(name) {
                let pair = Pair::of_variables((vertex, output), (fragment, input));
                self.report(name, "varying", pair.varyings_agree(vertex.version()));
            } else if input.static_use && !is_built_in(fragment, input) {
                self.fault(&Error::MissingVarying(name), [None, Some(input.declared_at)]);
            }
        }
        let (written, read) = (vertex.whole.invariance, fragment.whole.invariance);
        for (input, place, output, made) in [
            ("gl_FragCoord", read.frag_coord, "gl_Position", written.position),
            ("gl_PointCoord", read.point_coord, "gl_PointSize", written.point_size),
        ] {
            if place.is_some() && made.is_none() && !written.all {
                self.fault(&Error::InvariantInput(input, output), [None, place]);
            }
        }
    }

    pub(super) fn match_uniforms(&mut self) {
        let Linker { vertex, fragment, .. } = *self;
        let declared: ByName<'_, _> = global_uniforms(vertex).map(|found| (name(vertex, found.0), found)).collect();
        for (that, that_block) in global_uniforms(fragment) {
            let name = name(fragment, that);
            let Some(&(this, this_block)) = declared.get(name) else { continue };
            let pair = Pair::of_variables((vertex, this), (fragment, that));
            if this_block != that_block {
                let home =
                    |block: Option<&str>| block.map_or("in no block".to_owned(), |it| format!("in the block '{it}'"));
                let error = Error::Home { name, vertex: &home(this_block), fragment: &home(that_block) };
                self.fault(&error, pair.places.map(Some));
            } else if this_block.is_none() {
                self.report(name, "uniform", pair.types_agree(true));
            }
        }
    }

    pub(super) fn match_blocks(&mut self) {
        let Linker { vertex, fragment, .. } = *self;
        let declared: ByName<'_, _> =
            vertex.blocks.iter().map(|block| (vertex.text(block.name.source), block)).collect();
        for that in &fragment.blocks {
            let name = fragment.text(that.name.source);
            if let Some(&this) = declared.get(name) {
                let pair =
                    Pair { sides: [(vertex, this), (fragment, that)], places: [this.declared_at, that.declared_at] };
                self.report(name, "block", pair.blocks_agree());
            }
        }
    }
}

/// Each uniform that the host knows by its bare name, and the block that it is in.
fn global_uniforms(interface: &Interface) -> impl Iterator<Item = (&Entry, Option<&str>)> {
    let blocks = interface.blocks.iter().filter(|block| !block.has_instance());
    let lists = blocks.map(|block| (block.fields, Some(interface.text(block.name.source))));
    let lists = [(interface.whole.uniforms, None)].into_iter().chain(lists);
    lists.flat_map(|(list, block)| interface.entries(list).iter().map(move |entry| (entry, block)))
}
