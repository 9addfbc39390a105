//! What the preprocessor says of a faulty source.

use crate::base::diagnostic::count;
use crate::base::limits::Limit;
use crate::base::source::Pos;

const VERSIONS: &str = "the versions are '#version 100' and '#version 300 es'";

#[derive(Debug, thiserror::Error)]
pub(super) enum PreprocessError {
    #[error(transparent)]
    Limit(#[from] Limit),
    #[error("'/*' : this comment has no '*/'")]
    UnterminatedComment,
    #[error("'{0}' : no such directive")]
    UnknownDirective(String),
    #[error("'{0}' : expected {1}")]
    Expected(String, &'static str),
    #[error("expected {0} before the end of the line")]
    Missing(&'static str),
    #[error("'#error' : {0}")]
    Raised(String),
    #[error("'#{0}' : no '#if' is open")]
    NoOpenConditional(&'static str),
    #[error("'#{0}' : this '#if' has had its '#else'")]
    AfterElse(&'static str),
    #[error("this conditional has no '#endif'")]
    UnterminatedConditional,
    #[error("'{0}' : a predefined macro cannot be redefined or undefined")]
    Predefined(String),
    #[error("'{0}' : this name is reserved, and cannot be a macro's")]
    ReservedMacroName(String),
    #[error("'{0}' : this macro already has another definition")]
    Redefinition(String),
    #[error("'{0}' : two parameters have this name")]
    DuplicateParameter(String),
    #[error("'{0}' : this use of the macro has no ')'")]
    UnterminatedCall(String),
    #[error("'{name}' : this macro takes {}, not {found}", count(*.expected, "argument"))]
    ArgumentCount { name: String, expected: usize, found: usize },
    #[error("'{0}' : not a macro, so it has no value here; test for it with 'defined'")]
    UndefinedName(String),
    #[error("'defined' : WebGL does not allow a macro to expand to this operator")]
    DefinedFromMacro,
    #[error("'{0}' : division by zero")]
    DivisionByZero(&'static str),
    #[error("'{0}' : a shift must be by 0 to 31 bits")]
    ShiftOutOfRange(&'static str),
    #[error("this integer does not fit in 32 bits")]
    IntegerOverflow,
    #[error("'#version' : only comments and white space may come before this directive")]
    LateVersion,
    #[error(
        "'#version' : '#version 300 es' must be the first line; not even a comment or an empty line may come before it"
    )]
    VersionNotOnFirstLine,
    #[error("'#version' : the number must be written in decimal, with no suffix")]
    VersionNotDecimal,
    #[error(
        "'300' : this is a GLSL ES 3 shader, which needs the WebGL 2 or GLES3 spec; this spec takes only '#version 100'"
    )]
    NeedsLaterSpec,
    #[error("'{0}' : this is a GLSL ES 3 shader that is too new for WebGL 2; {VERSIONS}")]
    LaterEsVersion(u32),
    #[error("'{0}' : this is a desktop GLSL shader; {VERSIONS}")]
    DesktopVersion(u32),
    #[error("'{0}' : no such version; {VERSIONS}")]
    UnknownVersion(u32),
    #[error("'invariant' : GLSL ES 3.00 does not allow this pragma in a fragment shader")]
    InvariantFragment,
    #[error("'{0}' : in GLSL ES 3.00, '#extension' must come before the first token of code")]
    ExtensionAfterCode(String),
    #[error("'{0}' : this extension is not supported")]
    UnsupportedExtension(String),
    #[error(
        "'{0}' : this extension is not supported, since it is built into '#version 300 es'; there, delete this line"
    )]
    PromotedExtension(String),
    #[error("'all' : takes only 'warn' or 'disable'")]
    AllEnabled,
    #[error("'{0}' : '#extension' should come before the first token of code")]
    LateExtension(String),
    #[error("'{0}' : this pragma takes '(on)' or '(off)'")]
    PragmaValue(String),
    #[error("'{0}' : this pragma is not known, and is ignored")]
    UnknownPragma(String),
    #[error("'{0}' : cannot include this file: {1}")]
    Include(String, String),
    #[error("'#include' : expected the name of a file, as \"name\" or <name>, and then the end of the line")]
    IncludeOperand,
    #[error("this file has an '#endif' for an '#if' of another")]
    ForeignEndif,
    #[error("'{0}' : this text is for version {0}, but the shader is of version {1}")]
    SuppliedVersion(u32, u32),
    #[error("in the caller's definition of '{0}': {1}")]
    InCallerDefinition(String, Fault),
}

/// An error and its place. It is boxed so that the results on hot paths stay small.
#[derive(Debug, thiserror::Error)]
#[error("{}", .0.1)]
pub(super) struct Fault(Box<(Pos, PreprocessError)>);

impl Fault {
    pub fn pos(&self) -> Pos {
        self.0.0
    }
}

impl PreprocessError {
    #[cold]
    pub fn at(self, pos: Pos) -> Fault {
        Fault(Box::new((pos, self)))
    }
}

impl Limit {
    pub(super) fn check(self, amount: usize, pos: Pos) -> Result<(), Fault> {
        if amount > self.max { Err(PreprocessError::Limit(self).at(pos)) } else { Ok(()) }
    }
}
