//! Reports a name that does not mean what its place needs, with a likely spelling.

use super::Sema;
use super::error::SemaError;
use super::scope::Meaning;
use crate::api::Stage;
use crate::base::intern::Symbol;
use crate::front::preprocess::Token;
use crate::ir::{BuiltIn, BuiltInVariable, TypeId};
use crate::lang::{Availability, BuiltInConstant};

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
        } else if matches!(meaning, Meaning::Nothing) && !self.log.is_full() {
            let notes = self.did_you_mean(symbol, &mut self.names_of(wanted));
            self.log.error_with_notes(name.pos, &unknown(text), notes);
            self.scratch.scopes.bind(symbol, Meaning::Reported);
        }
    }

    /// Says why this shader lacks a built-in.
    #[cold]
    pub(super) fn report_unavailable(&mut self, name: &Token, availability: Availability) {
        let text = self.text(name.symbol());
        let (word, error) = match (availability.stage, availability.extension) {
            (stage, Some(extension)) if stage.is_none_or(|stage| stage == self.shader.language.stage) => {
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
            Meaning::Variable(_) => wanted == Wanted::Variable,
            Meaning::Function(_) => wanted == Wanted::Function,
            Meaning::Struct(_) => wanted != Wanted::Variable,
            Meaning::Nothing | Meaning::Reported => false,
        });
        let built_in =
            (0..).map(Symbol::from_index).take_while(|word| word.is_known()).filter(move |&word| match wanted {
                Wanted::Variable => {
                    let variable = BuiltInVariable::from_symbol(word).map(BuiltInVariable::availability);
                    let constant = BuiltInConstant::from_symbol(word).map(BuiltInConstant::availability);
                    variable.or(constant).is_some_and(|availability| language.has(availability))
                }
                Wanted::Function if let Some(function) = BuiltIn::from_symbol(word) => language.has_function(function),
                Wanted::Function | Wanted::Type => TypeId::from_keyword(word).is_some(),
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
