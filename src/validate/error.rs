//! What the validators say.

use std::fmt::{self, Display};

use super::timing::Guard;

#[derive(Debug, thiserror::Error)]
pub(super) enum Error<'a> {
    #[error("'main' : the shader does not define this function")]
    NoMain,
    #[error("'{0}' : this function is called but never defined")]
    Undefined(&'a str),
    #[error("Function recursion detected: {0}")]
    Recursion(Chain<'a>),
    #[error(
        "Function recursion detected: global initialisers run inside 'main', and this call from one leads back to it"
    )]
    MainFromInitialiser,
    #[error("call stack too deep: {chain} has depth {depth}, which must be less than {limit}")]
    CallDepth { chain: Chain<'a>, depth: u32, limit: i32 },

    #[error("'{0}' : this kind of loop is not allowed; use a 'for' loop with a constant bound")]
    NotFor(&'a str),
    #[error("'for' : the first clause must declare one loop index, as in 'int i = 0'")]
    NoLoopIndex,
    #[error("'{0}' : a loop index must be an 'int' or a 'float'")]
    LoopIndexType(&'a str),
    #[error("'{0}' : a loop index must be initialised with a constant expression")]
    LoopStart(&'a str),
    #[error("'{0}' : the loop's condition must compare this index, on the left, with a constant expression")]
    LoopCondition(&'a str),
    #[error("'{0}' : a loop index can be compared only with a constant expression")]
    LoopBound(&'a str),
    #[error("'{0}' : the loop's last clause must step this index with '++', '--', '+=' or '-='")]
    LoopStep(&'a str),
    #[error("'{0}' : a loop index can be stepped only by a constant expression")]
    LoopStepAmount(&'a str),
    #[error("'{0}' : a loop index cannot be changed, or passed as 'out' or 'inout', in the loop's body")]
    LoopIndexWritten(&'a str),
    #[error("'{0}' : an index can be made only of constants and loop indices, and this variable is neither")]
    VariableInIndex(&'a str),
    #[error("'{0}' : an index can be made only of constants and loop indices, and cannot call this function")]
    CallInIndex(&'a str),

    #[error("timing restrictions can be enforced only under the WebGL spec")]
    TimingNeedsWebGl,
    #[error("'{0}' : timing restrictions allow no sampler in a vertex shader")]
    VertexSampler(&'a str),
    #[error("'{0}' : timing restrictions allow no call to a function of the shader's own")]
    TimingCall(&'a str),
    #[error("timing restrictions forbid {guard} to depend on a sampler, as it does through {chain}")]
    Tainted { guard: Guard, chain: Chain<'a> },

    #[error("Expression too complex: the shader's tree is {height} levels high here, and the limit is {limit}")]
    TooComplex { height: u32, limit: i32 },

    #[error(
        "'{name}' : too many uniforms: this one needs {rows} x {columns} components, and the {limit} uniform vectors have no room left for it"
    )]
    NoRoom { name: &'a str, rows: u64, columns: u8, limit: i32 },
    #[error("'{name}' : this function has {count} parameters, and the limit is {limit}")]
    TooManyParameters { name: &'a str, count: usize, limit: i32 },
    #[error("'{name}' : this variable is too large: it takes {size} bytes, and the limit is {limit}")]
    TooLarge { name: &'a str, size: u64, limit: u64 },
    #[error("'{name}' : with this one the shader has {sum} {measure}, and the limit is {limit}")]
    TooMuch { name: &'a str, sum: u64, measure: &'a str, limit: u64 },

    #[error("'{0}' : an array of 'samplerExternalOES' is not allowed; declare each sampler by itself")]
    ExternalArray(&'a str),
    #[error("'{0}' : this loop never ends: its condition always holds, and it has no 'break' or 'return'")]
    EndlessLoop(&'a str),
}

/// Names that lead from one to the next. A long chain displays only its ends.
#[derive(Debug)]
pub(super) struct Chain<'a>(pub Vec<&'a str>);

impl Display for Chain<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        const END: usize = 4;
        let hidden = END..self.0.len().saturating_sub(END);
        for (index, name) in self.0.iter().enumerate() {
            let arrow = if index == 0 { "" } else { " -> " };
            if hidden.len() < 2 || !hidden.contains(&index) {
                write!(formatter, "{arrow}'{name}'")?;
            } else if index == hidden.start {
                write!(formatter, "{arrow}({} more)", hidden.len())?;
            }
        }
        Ok(())
    }
}
