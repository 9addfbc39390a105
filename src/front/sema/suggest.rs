//! Reports a name that does not mean what its place needs, with a likely spelling.

use super::Sema;
use super::error::SemaError;
use super::foreign::{self, Counterpart};
use super::scope::Meaning;
use crate::api::Stage;
use crate::base::diagnostic::Edit;
use crate::base::intern::Symbol;
use crate::base::source::Pos;
use crate::front::preprocess::Token;
use crate::ir::{BuiltIn, BuiltInVariable, Operands, TypeId};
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
            self.report_other_version(name);
        } else if matches!(meaning, Meaning::Nothing) && !self.log.is_full() && !self.is_excused(symbol) {
            self.report_unknown(name, wanted, unknown(text));
            self.scratch.scopes.bind(symbol, Meaning::Reported);
        }
    }

    fn report_unknown(&mut self, name: &Token, wanted: Wanted, error: SemaError) {
        let below = self.later_definition(name).filter(|_| wanted == Wanted::Function);
        let counterpart = foreign::from_hlsl(self.shader.names.text(name.symbol()), self.shader.language.is_300());
        if let Some(definition) = below {
            self.error(name.pos, error);
            self.log.relate(definition, "it is defined below, here");
            self.log.suggest("move the function above this call, or put its prototype there".to_owned(), None);
        } else if let Some(counterpart) = counterpart.filter(|_| wanted != Wanted::Variable) {
            let (Counterpart::Word(text) | Counterpart::Form(text)) = counterpart;
            let edit = matches!(counterpart, Counterpart::Word(_)).then(|| Edit::Replace(name.pos, text.to_owned()));
            self.error(name.pos, error);
            self.log.suggest(format!("that is HLSL; in GLSL write '{text}'"), edit);
        } else {
            let nearest = self.nearest(name.symbol(), &mut self.names_of(wanted));
            self.report_misspelt(name, error, nearest);
        }
    }

    /// Where a function of this name is declared further on.
    fn later_definition(&self, name: &Token) -> Option<Pos> {
        let rest = &self.unit.tokens[self.unit.tokens.element_offset(name)?..];
        let is_header = |header: &&[Token]| {
            header[1].word() == name.word()
                && header[2].terminal == Terminal::OpenParen
                && matches!(header[0].terminal, Terminal::Type | Terminal::Name | Terminal::CloseBracket)
        };
        rest.windows(3).find(is_header).map(|header| header[1].pos)
    }

    pub(super) fn report_misspelt(&mut self, name: &Token, error: SemaError, nearest: Option<String>) {
        let notes = nearest.iter().map(|nearest| format!("did you mean '{nearest}'?")).collect();
        self.log.error_with_notes(name.pos, &error, notes);
        if let Some(nearest) = nearest {
            self.log.suggest(format!("write '{nearest}'"), Some(Edit::Replace(name.pos, nearest)));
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
    fn report_other_version(&mut self, name: &Token) {
        let (word, language) = (name.symbol(), self.shader.language);
        let (lookup, variable) =
            (BuiltIn::from_symbol(word).and_then(BuiltIn::lookup), BuiltInVariable::from_symbol(word));
        let does_the_same =
            |function: &&BuiltIn| lookup.is_some() && function.lookup() == lookup && language.has_function(**function);
        let counterpart = match variable {
            Some(BuiltInVariable::FragDepth) => Some("gl_FragDepth"),
            _ => BuiltIn::ALL.iter().find(does_the_same).map(|function| function.name()),
        };
        let advice = match (counterpart, variable) {
            (Some(counterpart), _) => format!("write '{counterpart}'"),
            _ if !language.is_300() => "start the shader with '#version 300 es'".to_owned(),
            (None, Some(_)) => "declare an output, such as 'out vec4 colour;', and write to that".to_owned(),
            (None, None) => "use 'gl_MaxVertexOutputVectors' or 'gl_MaxFragmentInputVectors'".to_owned(),
        };
        let error = if language.is_300() {
            SemaError::EarlierBuiltIn(self.text(word), advice.clone())
        } else {
            SemaError::LaterBuiltIn(
                self.text(word),
                counterpart.map_or(String::new(), |older| format!("; 1.00 has '{older}'")),
            )
        };
        if self.error_once(word, name.pos, error) {
            self.log.suggest(advice, counterpart.map(|text| Edit::Replace(name.pos, text.to_owned())));
        }
    }

    /// Says why this shader lacks the overload that a call would fit.
    #[cold]
    pub(super) fn report_overload(
        &mut self,
        name: &Token,
        function: BuiltIn,
        availability: Availability,
        operands: Operands,
    ) {
        let language = &self.shader.language;
        if !language.is_300() && availability.version == Some(Version::Es300) && language.has_function(function) {
            self.name_error(name, SemaError::LaterOverload);
            return self.suggest_argument(None, Some(function), operands);
        }
        self.report_unavailable(name, availability);
    }

    /// Says why this shader lacks a built-in.
    #[cold]
    pub(super) fn report_unavailable(&mut self, name: &Token, availability: Availability) {
        let (text, language) = (self.text(name.symbol()), &self.shader.language);
        let (word, error) = match (availability.stage, availability.extensions.iter().next()) {
            _ if availability.version.is_some_and(|version| version != language.version) => {
                return self.report_other_version(name);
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
            Meaning::Nothing | Meaning::Block(_) | Meaning::Reported => false,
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

    /// The candidate nearest to `name`, if one is near.
    pub(super) fn nearest(&self, name: Symbol, candidates: &mut dyn Iterator<Item = Symbol>) -> Option<String> {
        let name = self.shader.names.text(name).to_ascii_lowercase();
        let tolerance = name.len() / 3;
        let nearest = candidates
            .take(2 * MOST_CANDIDATES)
            .map(|candidate| self.shader.names.text(candidate))
            .filter(|candidate| name.len() <= LONGEST_NAME && candidate.len().abs_diff(name.len()) <= tolerance)
            .map(|candidate| (strsim::osa_distance(&name, &candidate.to_ascii_lowercase()), candidate))
            .min_by_key(|&(distance, _)| distance)
            .filter(|&(distance, _)| distance <= tolerance);
        nearest.map(|(_, candidate)| candidate.to_owned())
    }
}
