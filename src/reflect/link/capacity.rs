//! The program must fit the GPU. Only what a driver has to keep is counted.

use super::error::Error;
use super::{Linker, Places, by_name, is_built_in, name};
use crate::api::{BlockLayout, Entry, Interface, PackingEntry, SourcePosition, first_without_room};

/// One of the things that are counted against a limit.
#[derive(Clone, Copy)]
struct Item<'a> {
    name: &'a str,
    count: u64,
    places: Places,
}

fn in_vertex(place: SourcePosition) -> Places {
    [Some(place), None]
}

fn in_fragment(place: SourcePosition) -> Places {
    [None, Some(place)]
}

/// A matrix takes a location for each column.
fn locations(attribute: &Entry) -> u32 {
    attribute.data_type.map_or(1, |data_type| data_type.shape().0.into())
}

impl<'a> Linker<'a> {
    /// Those with a location are placed first. Each of the others, widest first, takes the first room that is free.
    pub(super) fn fit_attributes(&mut self) {
        let (vertex, limit) = (self.vertex, self.resources.max_vertex_attribs);
        let attributes = vertex.entries(vertex.whole.attributes).iter().filter(|entry| !is_built_in(vertex, entry));
        let mut placed: Vec<(u32, &Entry)> = attributes.clone().filter_map(|it| Some((it.location?, it))).collect();
        placed.sort_by_key(|&(location, _)| location);

        let (mut free_runs, mut end, mut last_name) = (Vec::new(), 0, "");
        let mut homeless = None;
        for (location, attribute) in placed {
            let name = name(vertex, attribute);
            if location < end {
                let error = Error::SharedLocation { name, other: last_name, location };
                return self.fault(&error, in_vertex(attribute.declared_at));
            }
            free_runs.push(location - end);
            (end, last_name) = (location.saturating_add(locations(attribute)), name);
            if i64::from(end) > limit.into() {
                homeless = Some(attribute);
            }
        }
        free_runs.push(u32::try_from(limit).unwrap_or(0).saturating_sub(end));

        for width in (1..=4).rev() {
            let mut runs = free_runs.iter_mut().peekable();
            for attribute in
                attributes.clone().filter(|it| it.active && it.location.is_none() && locations(it) == width)
            {
                while runs.next_if(|run| **run < width).is_some() {}
                match runs.peek_mut() {
                    Some(run) => **run -= width,
                    None => homeless = homeless.or(Some(attribute)),
                }
            }
        }
        if let Some(attribute) = homeless {
            let needed = crate::base::diagnostic::count(locations(attribute) as usize, "location");
            self.fault(
                &Error::Attributes { name: name(vertex, attribute), needed, limit },
                in_vertex(attribute.declared_at),
            );
        }
    }

    /// Packs the varyings that both stages use, and the fragment shader's built-in inputs.
    pub(super) fn fit_varyings(&mut self) {
        let Linker { vertex, fragment, resources, .. } = *self;
        let outputs = by_name(vertex, vertex.whole.output_varyings);
        let inputs = fragment.entries(fragment.whole.input_varyings);
        let output_of = |input: &Entry| outputs.get(name(fragment, input)).filter(|output| output.static_use);
        let limits = match vertex.version() {
            100 => [resources.max_varying_vectors; 2],
            _ => [resources.max_fragment_input_vectors, resources.max_vertex_output_vectors],
        };
        for (limit, with_built_ins) in limits.into_iter().zip([true, false]) {
            let mut leaves = Vec::new();
            for (index, input) in inputs.iter().enumerate().filter(|(_, input)| input.static_use) {
                if output_of(input).is_some() || with_built_ins && is_built_in(fragment, input) {
                    fragment.for_each_leaf(input, 1, &mut |data_type, leaf, copies| {
                        leaves.push((PackingEntry::new(data_type, leaf.length(), copies), index));
                    });
                }
            }
            if let Some((leaf, index)) = first_without_room(limit, &mut leaves) {
                let input = &inputs[index];
                let error =
                    Error::Varyings { name: name(fragment, input), rows: leaf.rows(), columns: leaf.columns(), limit };
                return self
                    .fault(&error, [output_of(input).map(|output| output.declared_at), Some(input.declared_at)]);
            }
        }
    }

    /// A sampler that both stages use takes a unit in each.
    pub(super) fn fit_samplers(&mut self) {
        let resources = self.resources;
        let (vertex, fragment) = (samplers(self.vertex, in_vertex), samplers(self.fragment, in_fragment));
        let fits = [
            self.fit(vertex.clone(), "samplers", "the vertex shader", resources.max_vertex_texture_image_units),
            self.fit(fragment.clone(), "samplers", "the fragment shader", resources.max_texture_image_units),
        ];
        if fits == [true; 2] {
            self.fit(vertex.chain(fragment), "samplers", "both shaders", resources.max_combined_texture_image_units);
        }
    }

    pub(super) fn fit_blocks(&mut self) {
        let Linker { vertex, fragment, resources, .. } = *self;
        self.fit(blocks(vertex, in_vertex), "uniform blocks", "the vertex shader", resources.max_vertex_uniform_blocks);
        self.fit(
            blocks(fragment, in_fragment),
            "uniform blocks",
            "the fragment shader",
            resources.max_fragment_uniform_blocks,
        );
    }

    /// Reports the item that takes the count past `limit`.
    fn fit(&mut self, items: impl Iterator<Item = Item<'a>>, things: &str, place: &str, limit: i32) -> bool {
        let mut count = 0;
        for item in items.filter(|item| item.count > 0) {
            count = item.count.saturating_add(count);
            if count > u64::try_from(limit).unwrap_or(0) {
                self.fault(&Error::TooMany { name: item.name, things, count, place, limit }, item.places);
                return false;
            }
        }
        true
    }
}

fn samplers(interface: &Interface, place: fn(SourcePosition) -> Places) -> impl Iterator<Item = Item<'_>> + Clone {
    interface.entries(interface.whole.uniforms).iter().filter(|uniform| uniform.active).map(move |uniform| {
        let mut count = 0;
        interface.for_each_leaf(uniform, 1, &mut |data_type, leaf, copies| {
            count += u64::from(data_type.is_sampler()) * copies * u64::from(leaf.length());
        });
        Item { name: name(interface, uniform), count, places: place(uniform.declared_at) }
    })
}

/// Only a `packed` block can be left out for want of use.
fn blocks(interface: &Interface, place: fn(SourcePosition) -> Places) -> impl Iterator<Item = Item<'_>> {
    interface.blocks.iter().filter(|block| block.active || block.layout != BlockLayout::Packed).map(move |block| Item {
        name: interface.text(block.name.source),
        count: block.array_size.unwrap_or(1).into(),
        places: place(block.declared_at),
    })
}
