//! The operators and the rest of the punctuation, and the logos lexer that is made from them.

use logos::Logos;

use super::{Terminal, Version};

/// How tightly an operator binds, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Precedence {
    Comma,
    Assignment,
    Conditional,
    Or,
    Xor,
    And,
    BitOr,
    BitXor,
    BitAnd,
    Equality,
    Relational,
    Shift,
    Additive,
    Multiplicative,
    Prefix,
    Postfix,
}

/// The operators that share a rule for their types.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum OperatorClass {
    Arithmetic,
    /// Arithmetic that only integers have.
    Integer,
    Shift,
    Ordering,
    Equality,
    Logical,
    Sequence,
}

/// What a token means between two operands.
#[derive(Clone, Copy)]
pub(crate) enum Infix {
    Binary(BinaryOp),
    /// `=`, or with an operator `+=` and its kin.
    Assign(Option<BinaryOp>),
    /// `?` and `:` with what is between them, which binds like one operator.
    Conditional,
}

/// A binary operator's row has its terminal, precedence and class, and then its assigning form if it has one.
macro_rules! lexemes {
    (
        binary { $($op:ident $text:tt $terminal:ident $precedence:ident $class:ident $(, $assign:ident $assign_text:tt)?;)* }
        other { $($other:ident $other_text:tt $other_terminal:ident;)* }
    ) => {
        /// `Multiply` is the linear-algebra product where an operand is a matrix and neither is a scalar.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum BinaryOp { $($op),* }

        impl BinaryOp {
            pub const ALL: &[BinaryOp] = &[$(BinaryOp::$op),*];

            pub const fn text(self) -> &'static str {
                match self { $(BinaryOp::$op => $text),* }
            }

            pub const fn precedence(self) -> Precedence {
                match self { $(BinaryOp::$op => Precedence::$precedence),* }
            }

            pub const fn class(self) -> OperatorClass {
                match self { $(BinaryOp::$op => OperatorClass::$class),* }
            }
        }

        /// What the lexer matches. Of a comment it sees only the opener, and `memchr` skips the rest.
        #[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
        #[logos(utf8 = false)]
        pub(crate) enum Lexeme {
            #[regex("[A-Za-z_][A-Za-z0-9_]*")] Name,
            #[regex("[1-9][0-9]*", priority = 4)] Decimal,
            #[regex("0[0-7]*", priority = 4)] Octal,
            #[regex("0[xX][0-9A-Fa-f]+", priority = 4)] Hexadecimal,
            #[regex(r"([0-9]+\.[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?|[0-9]+[eE][+-]?[0-9]+", priority = 4)] Float,
            #[regex("([1-9][0-9]*|0[0-7]*|0[xX][0-9A-Fa-f]+)[uU]", priority = 4)] Unsigned,
            #[regex(r"(([0-9]+\.[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?|[0-9]+[eE][+-]?[0-9]+)[fF]", priority = 4)] SuffixedFloat,
            #[regex(r"([0-9]+\.?|\.[0-9])[A-Za-z0-9_]*", priority = 1)] BadNumber,
            #[regex(r"[\r\n][ \t\r\n]*")] LineBreak,
            #[regex(r"[ \t\x0B\x0C]+")] Blank,
            $(#[token($text)] $op, $(#[token($assign_text)] $assign,)?)*
            $(#[token($other_text)] $other,)*
            /// A character outside the language. It is an error only if it survives preprocessing.
            Stray,
        }

        /// By lexeme: its spelling if it is punctuation, its terminal, and its meaning between two operands.
        const LEXEMES: [(&str, Terminal, Option<Infix>); Lexeme::COUNT] = {
            let mut rows = [("", Terminal::Invalid, None); Lexeme::COUNT];
            rows[Lexeme::Name as usize].1 = Terminal::Name;
            rows[Lexeme::Decimal as usize].1 = Terminal::Literal;
            rows[Lexeme::Octal as usize].1 = Terminal::Literal;
            rows[Lexeme::Hexadecimal as usize].1 = Terminal::Literal;
            rows[Lexeme::Float as usize].1 = Terminal::Literal;
            rows[Lexeme::Unsigned as usize].1 = Terminal::Literal;
            rows[Lexeme::SuffixedFloat as usize].1 = Terminal::Literal;
            $(
                rows[Lexeme::$op as usize] = ($text, Terminal::$terminal, Some(Infix::Binary(BinaryOp::$op)));
                $(rows[Lexeme::$assign as usize] = ($assign_text, Terminal::Infix, Some(Infix::Assign(Some(BinaryOp::$op))));)?
            )*
            $(rows[Lexeme::$other as usize] = ($other_text, Terminal::$other_terminal, None);)*
            rows[Lexeme::Assign as usize].2 = Some(Infix::Assign(None));
            rows[Lexeme::Question as usize].2 = Some(Infix::Conditional);
            rows
        };
    };
}

lexemes! {
    binary {
        Add "+" Sign Additive Arithmetic, AddAssign "+=";
        Subtract "-" Sign Additive Arithmetic, SubtractAssign "-=";
        Multiply "*" Infix Multiplicative Arithmetic, MultiplyAssign "*=";
        Divide "/" Infix Multiplicative Arithmetic, DivideAssign "/=";
        Remainder "%" Infix Multiplicative Integer, RemainderAssign "%=";
        BitAnd "&" Infix BitAnd Integer, BitAndAssign "&=";
        BitXor "^" Infix BitXor Integer, BitXorAssign "^=";
        BitOr "|" Infix BitOr Integer, BitOrAssign "|=";
        ShiftLeft "<<" Infix Shift Shift, ShiftLeftAssign "<<=";
        ShiftRight ">>" Infix Shift Shift, ShiftRightAssign ">>=";
        Less "<" Infix Relational Ordering;
        LessEqual "<=" Infix Relational Ordering;
        Greater ">" Infix Relational Ordering;
        GreaterEqual ">=" Infix Relational Ordering;
        Equal "==" Infix Equality Equality;
        NotEqual "!=" Infix Equality Equality;
        And "&&" Infix And Logical;
        Xor "^^" Infix Xor Logical;
        Or "||" Infix Or Logical;
        Comma "," Comma Comma Sequence;
    }
    other {
        LineComment "//" Invalid;
        BlockComment "/*" Invalid;
        Hash "#" Invalid;
        OpenParen "(" OpenParen;
        CloseParen ")" CloseParen;
        OpenBracket "[" OpenBracket;
        CloseBracket "]" CloseBracket;
        OpenBrace "{" OpenBrace;
        CloseBrace "}" CloseBrace;
        Dot "." Dot;
        Semicolon ";" Semicolon;
        Colon ":" Colon;
        Question "?" Question;
        Assign "=" Assign;
        Not "!" Prefix;
        Increment "++" Increment;
        Decrement "--" Increment;
        Complement "~" Prefix;
    }
}

/// The columns that hot paths read, kept small.
static COLUMNS: ([Terminal; Lexeme::COUNT], [Option<(Infix, Precedence)>; Lexeme::COUNT]) = {
    let (mut terminals, mut infixes, mut index) = ([Terminal::Invalid; _], [None; _], 0);
    while index < Lexeme::COUNT {
        terminals[index] = LEXEMES[index].1;
        infixes[index] = match LEXEMES[index].2 {
            Some(infix @ Infix::Binary(op)) => Some((infix, op.precedence())),
            Some(infix @ Infix::Assign(_)) => Some((infix, Precedence::Assignment)),
            Some(infix @ Infix::Conditional) => Some((infix, Precedence::Conditional)),
            None => None,
        };
        index += 1;
    }
    (terminals, infixes)
};

impl Lexeme {
    pub(super) const COUNT: usize = Lexeme::Stray as usize + 1;

    /// Empty unless it is punctuation.
    pub const fn text(self) -> &'static str {
        LEXEMES[self as usize].0
    }

    /// By lexeme. GLSL ES 1.00 reserves the operators on integers, though its `#if` has them.
    pub(super) const fn terminals(version: Version) -> [Terminal; Lexeme::COUNT] {
        let (mut terminals, mut index) = (COLUMNS.0, 0);
        while index < Lexeme::COUNT && matches!(version, Version::Es100) {
            let is_on_integers = match LEXEMES[index].2 {
                Some(Infix::Binary(op) | Infix::Assign(Some(op))) => {
                    matches!(op.class(), OperatorClass::Integer | OperatorClass::Shift)
                }
                _ => index == Lexeme::Complement as usize,
            };
            if is_on_integers {
                terminals[index] = Terminal::Reserved;
            }
            index += 1;
        }
        terminals
    }

    /// Its terminal in the latest version.
    #[inline]
    pub const fn terminal(self) -> Terminal {
        COLUMNS.0[self as usize]
    }

    #[inline]
    pub fn infix(self) -> Option<(Infix, Precedence)> {
        COLUMNS.1[self as usize]
    }

    /// The longest punctuation that `text` starts with.
    pub fn punctuation_len(text: &[u8]) -> Option<usize> {
        let spellings = LEXEMES.iter().map(|row| row.0).filter(|spelling| !spelling.is_empty());
        spellings.filter(|spelling| text.starts_with(spelling.as_bytes())).map(str::len).max()
    }
}

/// `=`, or `+=` and its kin.
pub(crate) fn assignment_text(op: Option<BinaryOp>) -> &'static str {
    LEXEMES.iter().find(|row| matches!(row.2, Some(Infix::Assign(found)) if found == op)).map_or("", |row| row.0)
}

/// A row has the operator's lexeme, and whether it follows its operand.
macro_rules! unary_operators {
    ($($op:ident $lexeme:ident $is_postfix:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum UnaryOp { $($op),* }

        impl UnaryOp {
            pub fn of(lexeme: Lexeme, is_postfix: bool) -> Option<UnaryOp> {
                match (lexeme, is_postfix) {
                    $((Lexeme::$lexeme, $is_postfix) => Some(UnaryOp::$op),)*
                    _ => None,
                }
            }

            const fn lexeme(self) -> Lexeme {
                match self { $(UnaryOp::$op => Lexeme::$lexeme),* }
            }

            pub fn is_postfix(self) -> bool {
                match self { $(UnaryOp::$op => $is_postfix),* }
            }
        }
    };
}

unary_operators! {
    Plus Add false;
    Negate Subtract false;
    Not Not false;
    Complement Complement false;
    PreIncrement Increment false;
    PreDecrement Decrement false;
    PostIncrement Increment true;
    PostDecrement Decrement true;
}

impl UnaryOp {
    pub fn text(self) -> &'static str {
        self.lexeme().text()
    }

    /// Whether it changes its operand.
    pub fn writes(self) -> bool {
        matches!(self.lexeme(), Lexeme::Increment | Lexeme::Decrement)
    }
}
