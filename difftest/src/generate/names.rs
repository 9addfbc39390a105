//! Scopes, and names that are chosen to collide.

use super::{Generator, Purpose, Role, is_built_in_name};
use crate::program::{FunctionId, Storage, StructId, Type, Variable, VariableId};
use crate::settings::Edition;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Meaning {
    Variable(VariableId),
    Struct(StructId),
    Function(FunctionId),
    Block,
}

pub(super) struct Binding {
    name: String,
    meaning: Meaning,
}

/// Few, so that they often hide each other. Some are the parameters of helpers, or a host's.
const PLAIN: &str = "a b c i j k m n o p s t v x y S T _a _ a_ a_0 a_1 x_1 xy rgb";
/// Keywords and functions of desktop GLSL or HLSL.
const FOREIGN: &str = "centroid mat2x3 mat3x3 transpose outerProduct ftransform noise1 texture1D shadow2D float4 \
    float2x2 int2 lerp frac mul saturate register cbuffer matrix vector string pass sample Sample tex2D linear line \
    point dx_ViewAdjust dx_DepthRange vs_main VS_INPUT GL_USES_MRT pad0 texture sampler SamplerState \
    sl_constant sl_value sl_once sl_running";
/// The same of GLSL 1.30 and later, and names like those of today's translations.
const MODERN: &str = "uint uvec2 layout smooth case round trunc textureLod texelFetch isnan determinant inverse texture2D \
    buffer shared precise fma bitCount frexp packHalf2x16 floatBitsToInt _ua _u_a _u u angle_DrawID";
/// The names above that GLSL ES 3.00 takes for keywords.
const KEYWORDS_OF_300: [&str; 9] =
    ["centroid", "mat2x3", "mat3x3", "sample", "uint", "uvec2", "layout", "smooth", "case"];
/// Built-in functions that translations call of their own accord, and some others.
const BUILT_IN: &str = "clamp cos sin abs sign dot length mod floor max normalize reflect step all";
const LONG: &str = "a_name_of_exactly_32_characters_ a_name_of_exactly_33_characters_1 a_name_of_exactly_33_characters_2 \
    a_name_that_is_much_longer_than_the_limit_of_any_driver_that_needs_it_mapped";
const DOUBLE_UNDERSCORE: &str = "a__b __ x__";
/// Like the names that the library makes. WebGL reserves them.
const OURS: &str = "webgl_int_clamp webgl_cos_emu webgl_dot_emu webgl_length_emu webgl_0 webgl_1 _webgl_a";
/// It takes a field `length` for a method, and no struct can have one of the other names.
const MISREAD_BY_GLSLANG: [&str; 3] = ["length", "mat2x3", "mat3x3"];

impl Generator {
    pub(super) fn any_name(&mut self) -> String {
        let family = match self.rng.u32(..100) {
            0..12 => FOREIGN,
            12..18 => BUILT_IN,
            18..24 => LONG,
            24..26 if self.purpose != Purpose::Mutation => DOUBLE_UNDERSCORE,
            26..31 if !self.program.settings.is_web() => OURS,
            31 if !self.program.settings.is_web() => {
                return format!("webgl_{:x}", crate::settings::hash("a"));
            }
            32..42 if self.program.settings.edition != Edition::Revision110 && self.purpose != Purpose::Mutation => {
                MODERN
            }
            _ => PLAIN,
        };
        let is_fit = |name: &&str| {
            !(self.purpose == Purpose::Mutation && MISREAD_BY_GLSLANG.contains(name)
                || self.is_300() && KEYWORDS_OF_300.contains(name))
        };
        self.pick(&family.split_whitespace().filter(is_fit).collect::<Vec<&str>>()).to_owned()
    }

    /// A name that the innermost scope does not have yet.
    pub(super) fn new_name(&mut self) -> String {
        loop {
            let name = self.any_name();
            // glslang holds to the letter of GLSL ES 3.00 here, which browsers do not.
            let is_refused = self.purpose == Purpose::Mutation
                && self.is_300()
                && self.scopes.len() <= 2
                && is_built_in_name(&name, true);
            if !is_refused && self.is_new(&name) && !(self.is_in_loop_or_switch() && self.names_struct(&name)) {
                self.names_in_loops.extend(self.is_in_loop_or_switch().then(|| name.clone()));
                return name;
            }
        }
    }

    /// As `new_name`, and not one of the other shader's either, since the two are linked.
    pub(super) fn new_linked_name(&mut self) -> String {
        loop {
            let name = self.new_name();
            if !self.linked_names.contains(&name) {
                self.linked_names.push(name.clone());
                return name;
            }
        }
    }

    /// Whether Mesa's parser would see a name that is declared here beyond its scope.
    pub(super) fn is_in_loop_or_switch(&self) -> bool {
        self.loop_depth + self.switch_depth > 0
    }

    fn names_struct(&self, name: &str) -> bool {
        self.program.structs.iter().any(|each| each.name == name)
    }

    fn is_new(&self, name: &str) -> bool {
        self.scopes.last().is_some_and(|scope| scope.iter().all(|binding| binding.name != name))
    }

    /// A function of the shader's overloads a built-in one, and anything else hides it.
    pub(super) fn hides_built_in(&self, name: &str) -> bool {
        let hides = |binding: &Binding| binding.name == name && !matches!(binding.meaning, Meaning::Function(_));
        self.scopes.iter().flatten().any(hides)
    }

    pub(super) fn bind(&mut self, name: &str, meaning: Meaning) {
        self.scopes.last_mut().expect("a scope").push(Binding { name: name.to_owned(), meaning });
    }

    pub(super) fn scoped<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> T {
        self.scopes.push(Vec::new());
        let made = make(self);
        self.scopes.pop();
        made
    }

    /// What can be named here, in the order of declaration.
    pub(super) fn visible(&self) -> impl Iterator<Item = Meaning> {
        self.scopes.iter().enumerate().flat_map(|(depth, scope)| {
            let inner = &self.scopes[depth + 1..];
            let is_visible = move |binding: &&Binding| inner.iter().flatten().all(|other| other.name != binding.name);
            scope.iter().filter(is_visible).map(|binding| binding.meaning)
        })
    }

    pub(super) fn visible_variables(&self) -> impl Iterator<Item = VariableId> {
        self.visible().filter_map(|meaning| if let Meaning::Variable(id) = meaning { Some(id) } else { None })
    }

    pub(super) fn innermost_variables(&self) -> Vec<VariableId> {
        let meanings = self.scopes.last().into_iter().flatten().map(|binding| binding.meaning);
        meanings.filter_map(|meaning| if let Meaning::Variable(id) = meaning { Some(id) } else { None }).collect()
    }

    /// Makes a variable that random code cannot name until it is shown.
    pub(super) fn variable(&mut self, name: &str, ty: Type, storage: Storage, role: Role) -> VariableId {
        self.program.variables.push(Variable {
            name: name.to_owned(),
            ty,
            storage,
            precision: "",
            input: Vec::new(),
            location: None,
        });
        self.roles.push(role);
        self.roles.len() - 1
    }

    pub(super) fn show(&mut self, variable: VariableId) {
        self.bind(&self.program.variables[variable].name.clone(), Meaning::Variable(variable));
    }
}
