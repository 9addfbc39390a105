//! Reports a name that does not mean what its place needs, with a likely spelling.

use super::Sema;
use super::error::SemaError;
use super::scope::Meaning;
use crate::api::Stage;
use crate::base::intern::Symbol;
use crate::front::preprocess::Token;
use crate::ir::{BuiltIn, BuiltInVariable, TypeId};
use crate::lang::{self, Availability, BuiltInConstant, Terminal, Terminals, Version};

/// Bounds on the search, so that a hundred misspellings in a huge shader stay cheap.
const MOST_CANDIDATES: usize = 500;
const LONGEST_NAME: usize = 48;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    Variable,
    Function,
    Type,
}

impl Sema<'_> {
    #[cold]
    pub(super) fn report_name(&mut self, name: &Token, wanted: Wanted) {
        let (noun, unknown): (&str, fn(String) -> SemaError) = match wanted {
            Wanted::Variable => ("variable", SemaError::UnknownVariable),
            Wanted::Function => ("function", SemaError::UnknownFunction),
            Wanted::Type => ("type", SemaError::UnknownType),
        };
        let (symbol, text) = (name.symbol(), self.text(name.symbol()));
        let meaning = self.scratch.scopes.meaning(symbol);
        if let Some(found) = meaning.noun() {
            self.error(name.pos, SemaError::WrongKindOfName(text, found, noun));
        } else if self.other_version_of(symbol, wanted).is_some() {
            self.error_once(symbol, name.pos, self.other_version_error(symbol));
        } else if matches!(meaning, Meaning::Nothing) && !self.log.is_full() {
            let notes = self.did_you_mean(symbol, &mut self.names_of(wanted));
            self.log.error_with_notes(name.pos, &unknown(text), notes);
            self.scratch.scopes.bind(symbol, Meaning::Reported);
        }
    }

    /// The version whose built-in or type `word` is, if this shader's has none of that name.
    fn other_version_of(&self, word: Symbol, wanted: Wanted) -> Option<Version> {
        let function = BuiltIn::from_symbol(word).filter(|_| wanted == Wanted::Function);
        let ty = TypeId::from_keyword(word).filter(|_| wanted != Wanted::Variable);
        let version =
            function.map_or(ty.map(|_| Version::Es300), |function| lang::overloads(function)[0].availability.version);
        version.filter(|&version| version != self.shader.language.version)
    }

    /// Says that a built-in or a type is the other version's, and what this version has for it.
    fn other_version_error(&self, word: Symbol) -> SemaError {
        let (text, lookup) = (self.text(word), BuiltIn::from_symbol(word).and_then(BuiltIn::lookup));
        if !self.shader.language.is_300() {
            let is_sampling =
                |function: &&BuiltIn| function.lookup() == lookup && self.shader.language.has_function(**function);
            let older = lookup.and_then(|_| BuiltIn::ALL.iter().find(is_sampling));
            return SemaError::LaterBuiltIn(
                text,
                older.map_or(String::new(), |older| format!("; 1.00 has '{}'", older.name())),
            );
        }
        let instead = match BuiltInVariable::from_symbol(word) {
            _ if let Some(lookup) = lookup => format!("write '{}'", lookup.modern_function().name()),
            Some(BuiltInVariable::FragDepth) => "write 'gl_FragDepth'".to_owned(),
            Some(_) => "declare an output, such as 'out vec4 colour;', and write to that".to_owned(),
            None => "use 'gl_MaxVertexOutputVectors' or 'gl_MaxFragmentInputVectors'".to_owned(),
        };
        SemaError::EarlierBuiltIn(text, instead)
    }

    /// Says why this shader lacks the overload that a call would fit.
    #[cold]
    pub(super) fn report_overload(&mut self, name: &Token, function: BuiltIn, availability: Availability) {
        let language = &self.shader.language;
        if !language.is_300() && availability.version == Some(Version::Es300) && language.has_function(function) {
            return self.name_error(name, SemaError::LaterOverload);
        }
        self.report_unavailable(name, availability);
    }

    /// Says why this shader lacks a built-in.
    #[cold]
    pub(super) fn report_unavailable(&mut self, name: &Token, availability: Availability) {
        let (text, language) = (self.text(name.symbol()), &self.shader.language);
        let (word, error) = match (availability.stage, availability.extensions.iter().next()) {
            _ if availability.version.is_some_and(|version| version != language.version) => {
                (name.symbol(), self.other_version_error(name.symbol()))
            }
            (stage, Some(extension)) if stage.is_none_or(|stage| stage == language.stage) => {
                (extension.symbol(), SemaError::ExtensionUnsupported(text, extension.name()))
            }
            (Some(Stage::Vertex), _) => (name.symbol(), SemaError::WrongStage(text, "vertex")),
            _ => (name.symbol(), SemaError::WrongStage(text, "fragment")),
        };
        self.error_once(word, name.pos, error);
    }

    fn names_of(&self, wanted: Wanted) -> impl Iterator<Item = Symbol> {
        let (scopes, language) = (&self.scratch.scopes, &self.shader.language);
        let declared = scopes.visible().take(MOST_CANDIDATES).filter(move |&name| match scopes.meaning(name) {
            Meaning::Variable(_) | Meaning::Member(_) => wanted == Wanted::Variable,
            Meaning::Function(_) => wanted == Wanted::Function,
            Meaning::Struct(_) => wanted != Wanted::Variable,
            Meaning::Nothing | Meaning::Block | Meaning::Reported => false,
        });
        let built_in =
            (0..).map(Symbol::from_index).take_while(|word| word.is_known()).filter(move |&word| match wanted {
                Wanted::Variable => {
                    let variable = BuiltInVariable::named(word).map(|(_, availability)| availability);
                    let constant = BuiltInConstant::from_symbol(word).map(BuiltInConstant::availability);
                    variable.or(constant).is_some_and(|availability| language.has(availability))
                }
                Wanted::Function if let Some(function) = BuiltIn::from_symbol(word) => language.has_function(function),
                Wanted::Function | Wanted::Type => Terminals::of(language.version).word(word) == Terminal::Type,
            });
        declared.chain(built_in)
    }

    /// A note that names the candidate nearest to `name`, if one is near.
    pub(super) fn did_you_mean(&self, name: Symbol, candidates: &mut dyn Iterator<Item = Symbol>) -> Vec<String> {
        let name = self.shader.names.text(name).to_ascii_lowercase();
        let tolerance = name.len() / 3;
        let nearest = candidates
            .take(2 * MOST_CANDIDATES)
            .map(|candidate| self.shader.names.text(candidate))
            .filter(|candidate| name.len() <= LONGEST_NAME && candidate.len().abs_diff(name.len()) <= tolerance)
            .map(|candidate| (strsim::osa_distance(&name, &candidate.to_ascii_lowercase()), candidate))
            .min_by_key(|&(distance, _)| distance)
            .filter(|&(distance, _)| distance <= tolerance);
        nearest.map(|(_, candidate)| format!("did you mean '{candidate}'?")).into_iter().collect()
    }
}
