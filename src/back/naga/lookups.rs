//! Texture lookups. naga takes the layer and the reference apart from the coordinate, and projects nothing.

use naga::{BinaryOperator, Expression, ImageQuery, MathFunction, SampleLevel};

use super::error::{Error, Warning};
use super::{Lowering, Value};
use crate::ir::*;
use crate::lang::{Action, Dimension, Level, Lookup, Sampler};
use crate::plan::Format;

/// The arguments of a lookup that samples, as naga takes them.
#[derive(Clone, Copy)]
pub(super) struct Sampling {
    pub coordinate: Value,
    pub layer: Option<Value>,
    pub reference: Option<Value>,
    pub level: SampleLevel,
    pub offset: Option<Value>,
}

impl Sampling {
    pub fn expression(self, [image, sampler]: [Value; 2], gather: Option<naga::SwizzleComponent>) -> Expression {
        let Sampling { coordinate, layer: array_index, reference: depth_ref, level, offset } = self;
        Expression::ImageSample {
            image,
            sampler,
            gather,
            coordinate,
            array_index,
            offset,
            level,
            depth_ref,
            clamp_to_edge: false,
        }
    }
}

/// The components of a coordinate within one layer.
fn axes(dimension: Dimension) -> usize {
    if matches!(dimension, Dimension::Volume | Dimension::Cube) { 3 } else { 2 }
}

impl Lowering<'_> {
    pub(super) fn lookup(&mut self, function: BuiltIn, call: ExprId, arguments: &[ExprId]) -> Value {
        let lookup = function.lookup().expect("only a lookup is asked for");
        let sampler = self.type_of(arguments[0]).sampler().expect("a lookup starts with its sampler");
        let (ty, place) = (self.type_of(call), self.place(arguments[0]));
        // The offset must stay a literal, so it is no argument like the others.
        let offset_position = lookup.offset_position();
        let others = arguments.iter().enumerate().skip(1).filter(|&(position, _)| Some(position) != offset_position);
        let values: Vec<Value> = others.map(|(_, &argument)| self.value(argument)).collect();
        self.program.pos = self.shader.exprs[call].pos;
        let offset = offset_position.map(|position| self.offset(function, lookup, arguments[position]));
        let sampling = (lookup.action == Action::Sample).then(|| Sampling {
            level: self.level(function, sampler, arguments, &values[1..]),
            offset,
            ..self.coordinates(lookup, sampler, values[0], self.type_of(arguments[1]).rows())
        });
        let found = self.with_samplers(&[place], ty, &mut |this, starts| {
            let handles = this.sampler(starts[0]);
            Some(match sampling {
                Some(sampling) if ty.is_integer() => this.sample_integers(handles, sampler, sampling),
                Some(sampling) => this.sample(handles, sampler, sampling),
                None if lookup.action == Action::Fetch => {
                    this.fetch(handles[0], sampler, [values[0], values[1]], offset)
                }
                None => this.texture_size(handles[0], sampler, values[0]),
            })
        });
        found.unwrap_or_else(|| self.zero(ty))
    }

    fn offset(&mut self, function: BuiltIn, lookup: Lookup, argument: ExprId) -> Value {
        let components = self.shader.constant_value(argument).expect("sema takes only a constant offset");
        let is_in_range = components.iter().all(|component| (-8..8).contains(&component.int()));
        if !is_in_range && lookup.action == Action::Sample && self.program.target.format == Format::Wgsl {
            self.fail(Error::Offset(function.name()));
        }
        self.literal(self.type_of(argument), components)
    }

    fn coordinates(&mut self, lookup: Lookup, sampler: Sampler, mut given: Value, size: usize) -> Sampling {
        let axes = axes(sampler.dimension);
        if lookup.projected {
            let divisor = self.part(given, size - 1);
            let divisor = self.splat(divisor, size);
            given = self.at_run_time(given, TypeId::vector(ScalarKind::Float, size));
            given = self.binary(BinaryOperator::Divide, given, divisor);
        }
        let layer = (sampler.dimension == Dimension::Layers).then(|| {
            let (layer, half, zero) = (self.part(given, 2), self.float(0.5), self.float(0.0));
            let layer = self.binary(BinaryOperator::Add, layer, half);
            let layer = self.math(MathFunction::Max, &[layer, zero]);
            self.convert(layer, ScalarKind::Int)
        });
        let reference = sampler.shadow.then(|| self.part(given, axes + usize::from(layer.is_some())));
        Sampling {
            coordinate: self.prefix(given, size, axes),
            layer,
            reference,
            level: SampleLevel::Zero,
            offset: None,
        }
    }

    /// `given` is what follows the coordinate, but for the offset.
    fn level(&mut self, function: BuiltIn, sampler: Sampler, arguments: &[ExprId], given: &[Value]) -> SampleLevel {
        let (name, format) = (function.name(), self.program.target.format.name());
        let kind = function.lookup().map_or(Level::Implicit, |lookup| lookup.level);
        let level = match (kind, given) {
            (Level::Explicit, _) if self.shader.constant_value(arguments[2]) == Some(&[Scalar::ZERO]) => {
                SampleLevel::Zero
            }
            (Level::Explicit, _) => SampleLevel::Exact(given[0]),
            (Level::Gradients, _) => SampleLevel::Gradient { x: given[0], y: given[1] },
            (Level::Implicit, &[bias]) => SampleLevel::Bias(bias),
            (Level::Implicit, _) if self.is_fragment() => SampleLevel::Auto,
            (Level::Implicit, _) => SampleLevel::Zero,
        };
        let is_picked = !matches!(level, SampleLevel::Zero | SampleLevel::Auto);
        let warning = match sampler.texel {
            ScalarKind::Float if sampler.shadow && is_picked => Warning::ShadowLevel(name, format),
            ScalarKind::Int | ScalarKind::Uint if sampler.dimension == Dimension::Volume => {
                Warning::IntegerVolume(name, format)
            }
            ScalarKind::Int | ScalarKind::Uint if is_picked => Warning::IntegerLevel(name, format),
            ScalarKind::Float | ScalarKind::Int | ScalarKind::Uint | ScalarKind::Bool => return level,
        };
        self.program.warn(warning);
        SampleLevel::Zero
    }

    fn sample(&mut self, handles: [Value; 2], sampler: Sampler, mut sampling: Sampling) -> Value {
        if sampler.dimension == Dimension::Rectangle {
            let size = self.first_level_size(handles[0]);
            sampling.coordinate = self.binary(BinaryOperator::Divide, sampling.coordinate, size);
        }
        // naga has this level only for a comparison: elsewhere its MSL drops it, and its HLSL does not compile.
        if sampling.level == SampleLevel::Zero && !sampler.shadow {
            sampling.level = SampleLevel::Exact(self.float(0.0));
        }
        self.emit(sampling.expression(handles, None), &[])
    }

    /// As floats.
    pub(super) fn first_level_size(&mut self, image: Value) -> Value {
        let size = self.emit(Expression::ImageQuery { image, query: ImageQuery::Size { level: None } }, &[]);
        self.convert(size, ScalarKind::Float)
    }

    fn fetch(&mut self, image: Value, sampler: Sampler, [given, level]: [Value; 2], offset: Option<Value>) -> Value {
        let array_index = (sampler.dimension == Dimension::Layers).then(|| self.part(given, 2));
        let mut coordinate = if array_index.is_some() { self.prefix(given, 3, 2) } else { given };
        if let Some(offset) = offset {
            coordinate = self.binary(BinaryOperator::Add, coordinate, offset);
        }
        self.emit(Expression::ImageLoad { image, coordinate, array_index, sample: None, level: Some(level) }, &[])
    }

    fn texture_size(&mut self, image: Value, sampler: Sampler, level: Value) -> Value {
        let mut size = self.emit(Expression::ImageQuery { image, query: ImageQuery::Size { level: Some(level) } }, &[]);
        if sampler.dimension == Dimension::Layers {
            let layers = self.emit(Expression::ImageQuery { image, query: ImageQuery::NumLayers }, &[]);
            size = self.compose(TypeId::UVEC3, &[size, layers]);
        }
        self.convert(size, ScalarKind::Int)
    }
}
