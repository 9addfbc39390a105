//! What sema says of a faulty shader.

use crate::base::diagnostic::count;
use crate::base::limits::Limit;

pub(super) const FIRST_DECLARED: &str = "first declared here";

/// A type's name in quotes, after its article.
fn a(ty: &str) -> String {
    let article = if ty.starts_with(['a', 'e', 'i', 'o', 'A', 'E', 'I', 'O', '<']) { "an" } else { "a" };
    format!("{article} '{ty}'")
}

#[derive(Debug, thiserror::Error)]
pub(super) enum SemaError {
    #[error(transparent)]
    Limit(Limit),

    // Names
    #[error("'{0}' : no such variable")]
    UnknownVariable(String),
    #[error("'{0}' : no such function")]
    UnknownFunction(String),
    #[error("'{0}' : no such type")]
    UnknownType(String),
    #[error("'{0}' : this is a {1}, not a {2}")]
    WrongKindOfName(String, &'static str, &'static str),
    #[error("'{0}' : this scope already declares this name")]
    Redefinition(String),
    #[error("'{0}' : names that start with '{1}' are reserved")]
    ReservedPrefix(String, &'static str),
    #[error("'{0}' : only a {1} shader has this")]
    WrongStage(String, &'static str),
    #[error("'{0}' : needs the extension {1}, which is not supported")]
    ExtensionUnsupported(String, &'static str),
    #[error("'{0}' : needs '#extension {1} : enable' before it")]
    ExtensionDisabled(&'static str, &'static str),
    #[error("'{0}' : a later directive disables {1}, and in WebGL that holds for the whole shader")]
    ExtensionDisabledLater(&'static str, &'static str),
    #[error("'{0}' : this uses the extension {1}")]
    ExtensionInUse(&'static str, &'static str),

    // Versions
    #[error("GLSL ES 1.00 has no {feature}; {instead}, or use '#version 300 es'")]
    NeedsLaterVersion { feature: &'static str, instead: &'static str },
    #[error("'{0}' : this needs '#version 300 es'{1}")]
    LaterBuiltIn(String, String),
    #[error("'{0}' : with these arguments this function needs '#version 300 es'; in 1.00, convert them to 'float'")]
    LaterOverload(String),
    #[error("'{0}' : GLSL ES 3.00 no longer has this; {1}")]
    EarlierBuiltIn(String, String),

    // Layouts, inputs, outputs and blocks
    #[error("'{0}' : no such word in a layout")]
    UnknownLayoutWord(String),
    #[error("'{0}' : needs an integer literal, as in '{0} = 1'")]
    LayoutNeedsNumber(String),
    #[error("'{0}' : this word takes no value")]
    LayoutTakesNoValue(String),
    #[error("'{0}' : WebGL 2 allows only the layout 'std140'")]
    WebLayout(String),
    #[error("';' : expected a type; only 'layout(...) uniform;' and 'layout(num_views = n) in;' have none")]
    OnlyQualifiers,
    #[error("'num_views' : must be from 1 to {0}")]
    ViewCount(i32),
    #[error("'num_views' : an earlier declaration gives {0}")]
    ViewCountDiffers(u32),
    #[error("'{0}' : integers cannot be interpolated, so this must be declared 'flat'")]
    NeedsFlat(String),
    #[error("'{0}' : a declaration with a location can declare only one variable")]
    SharedLocation(String),
    #[error("'index' : must be 0 or 1, and needs a 'location' beside it")]
    OutputIndex,
    #[error("'{name}' : this needs the location {last}, but the number of {resource} is {available}")]
    LocationTooHigh { name: String, last: u64, available: i32, resource: &'static str },
    #[error("'{0}' : a shader with several outputs must give each a 'layout(location = n)'")]
    MissingLocation(String),
    #[error("'{0}' : the output '{1}' already has this location")]
    LocationTaken(String, String),
    #[error("'{0}' : only an output can be invariant")]
    OnlyOutputsInvariant(String),
    #[error(
        "'{0}' : a shader with a secondary colour names the '...Color' outputs or the '...Data' ones, and not both"
    )]
    MixedSecondaryOutputs(String),
    #[error("'{0}' : a block can be declared only at the top level")]
    InnerBlock(String),
    #[error("'{0}' : only 'uniform' variables can form a block; declare each input or output on its own")]
    BlockStorage(String),
    #[error("'{0}' : an array of blocks needs an instance name before its size")]
    SizedBlock(String),
    #[error("a block can have only one instance name")]
    SecondInstance,
    #[error("'{0}' : a block is not a value; select one of its members")]
    BlockAsValue(String),

    // Qualifiers and precision
    #[error("'{0}' : this qualifier is repeated or out of order")]
    QualifierOrder(String),
    #[error("'{0}' : this qualifier cannot be used on {1}")]
    MisplacedQualifier(&'static str, &'static str),
    #[error(
        "'{0}' : only a parameter takes this qualifier; GLSL ES 1.00 has 'attribute' and 'varying' instead, or use '#version 300 es'"
    )]
    DirectionOutsideParameter(&'static str),
    #[error("'{0}' : {ty} takes no precision", ty = a(.1))]
    PrecisionOnType(&'static str, String),
    #[error("'{ty}' : no precision is set for it; add a qualifier, or 'precision mediump {default};' before it")]
    MissingPrecision { ty: String, default: String },
    #[error("'highp' : this precision is not supported in fragment shaders")]
    HighPrecisionUnsupported,
    #[error("'{0}' : expected 'lowp', 'mediump' or 'highp'")]
    NotAPrecision(String),
    #[error("'{0}' : only 'float', 'int' and the samplers have a default precision")]
    DefaultPrecisionType(String),
    #[error("'{0}' : only a varying, or a built-in input or output other than 'gl_FrontFacing', can be invariant")]
    CannotBeInvariant(String),
    #[error("'{0}' : a variable can be made invariant only at the top level")]
    InvariantInFunction(String),
    #[error("'{0}' : a variable must be made invariant before it is used")]
    InvariantAfterUse(String),

    // Declarations
    #[error("'{name}' : {what} cannot have the type '{ty}'")]
    TypeNotAllowed { name: String, what: &'static str, ty: String },
    #[error("'{0}' : a sampler, or a struct that holds one, must be a uniform or an 'in' parameter")]
    SamplerStorage(String),
    #[error("'{0}' : a 'const' variable needs an initialiser")]
    ConstWithoutInitialiser(String),
    #[error("'{0}' : a 'const' variable's initialiser must be a constant expression")]
    ConstInitialiser(String),
    #[error("'{0}' : {1} cannot have an initialiser")]
    InitialiserNotAllowed(String, &'static str),
    #[error("'{name}' : cannot initialise {} with {}", a(.target), a(.value))]
    InitialiserType { name: String, target: String, value: String },
    #[error("'{0}' : a global variable's initialiser cannot {1}")]
    GlobalInitialiser(String, &'static str),
    #[error(
        "'{0}' : a global variable's initialiser should be a constant expression; this one runs at the start of 'main'"
    )]
    DeferredInitialiser(String),
    #[error(
        "'{0}' : in GLSL ES 3.00 a global variable's initialiser must be a constant expression; assign it in 'main'"
    )]
    GlobalNotConstant(String),
    #[error("'[' : an array needs a size")]
    ArraySizeMissing,
    #[error("an array needs a size, unless it is a variable with an initialiser")]
    ArraySizeOpen,
    #[error("an array's size must be a constant expression, and an integer")]
    ArraySizeNotConstant,
    #[error("'{0}' : an array's size must be greater than zero")]
    ArraySizeNotPositive(i32),
    #[error("GLSL ES has no arrays of arrays")]
    ArrayOfArrays,
    #[error("'struct' : a struct cannot be defined inside another, or inside a block")]
    EmbeddedStruct,
    #[error("'{0}' : the struct already has a field of this name")]
    DuplicateField(String),
    #[error("'{0}' : WebGL allows structs to nest only 4 deep")]
    WebStructNesting(String),

    // Functions
    #[error("'main' : must take no parameters and return 'void'")]
    MainSignature,
    #[error("'void' : it can stand only alone, for a list of no parameters")]
    VoidParameter,
    #[error("'{0}' : a built-in function has this name and these parameters")]
    RedefinesBuiltIn(String),
    #[error("'{0}' : GLSL ES 3.00 has a built-in function of this name; use that one, or rename this one")]
    BuiltInName(String),
    #[error("'{0}' : the offset must be a constant expression")]
    OffsetNotConstant(&'static str),
    #[error("'{function}' : each component of the offset must be from {least} to {greatest}")]
    OffsetOutOfRange { function: &'static str, least: i32, greatest: i32 },
    #[error("'{0}' : an earlier declaration with these parameters has another return type")]
    ReturnTypeMismatch(String),
    #[error("'{0}' : an earlier declaration gives these parameters other qualifiers")]
    QualifierMismatch(String),
    #[error("'{0}' : this function already has a body")]
    DuplicateBody(String),
    #[error("'{0}' : this function already has a prototype")]
    DuplicatePrototype(String),
    #[error("'{0}' : this function must return a value, but has no 'return'")]
    MissingReturn(String),
    #[error("'{0}' : no overload takes ({1})")]
    NoOverload(String, String),
    #[error("'{0}' : expected an expression, not a type")]
    TypeAsArgument(String),

    // Constructors
    #[error("'{0}' : this type has no constructor")]
    NoConstructor(String),
    #[error("'{0}' : this constructor cannot take {ty}", ty = a(.1))]
    ConstructorArgument(String, String),
    #[error("'{ty}' : this constructor needs {}, but is given {given}", count(*.needed, "component"))]
    TooFewComponents { ty: String, needed: usize, given: usize },
    #[error("'{0}' : this constructor has more arguments than it uses")]
    UnusedArgument(String),
    #[error("'{0}' : a matrix that is made from a matrix takes no other argument")]
    MatrixAmongArguments(String),
    #[error("'{ty}' : this struct has {}, but is given {}", count(*.needed, "field"), count(*.given, "argument"))]
    FieldCount { ty: String, needed: usize, given: usize },
    #[error("'{name}' : this field is {}, but is given {}", a(.target), a(.value))]
    FieldType { name: String, target: String, value: String },
    #[error("'{ty}' : this array cannot be made of {}", count(*.given, "element"))]
    ElementCount { ty: String, given: usize },

    // Operators
    #[error("'{0}' : WebGL 2 does not allow this operator on 'void', an array or a struct that holds one, such as {ty}", ty = a(.1))]
    WebOperand(&'static str, String),
    #[error("'[' : an index into {0} must be a constant expression")]
    IndexNotConstant(&'static str),
    #[error("'{0}' : the only method is an array's 'length()'")]
    NoSuchMethod(String),
    #[error("'length' : only an array has this method, and not {ty}", ty = a(.0))]
    NoLength(String),
    #[error("'{0}' : this operator cannot take {ty}", ty = a(.1))]
    UnaryOperand(&'static str, String),
    #[error("'{0}' : this operator cannot take {left} and {right}", left = a(.1), right = a(.2))]
    BinaryOperands(&'static str, String, String),
    #[error("'=' : cannot assign {} to {}", a(.value), a(.target))]
    AssignmentType { target: String, value: String },
    #[error("'{0}' : this operator cannot take {ty}, which is or holds {2}", ty = a(.1))]
    OpaqueOperand(&'static str, String, &'static str),
    #[error("'?:' : the two results are {yes} and {no}, but must have one type", yes = a(.0), no = a(.1))]
    BranchTypes(String, String),
    #[error("'{0}' : the condition must be a 'bool', not {ty}", ty = a(.1))]
    ConditionType(&'static str, String),
    #[error("'{0}' : cannot write to {1}")]
    ReadOnly(String, &'static str),
    #[error("'{0}' : cannot write to this expression, which is not a variable or a part of one")]
    NotAnLValue(&'static str),
    #[error("'{0}' : cannot write to a swizzle that names a component twice")]
    RepeatedComponent(&'static str),
    #[error("'{0}' : a shader cannot write both 'gl_FragColor' and 'gl_FragData'")]
    BothColourOutputs(&'static str),
    #[error("'[' : {ty} cannot be indexed", ty = a(.0))]
    NotIndexable(String),
    #[error("'[' : an index must be an integer, not {ty}", ty = a(.0))]
    IndexType(String),
    #[error("'[' : the index {0} is out of range for {ty}", ty = a(.1))]
    IndexOutOfRange(i64, String),
    #[error("'{0}' : {ty} has no such field", ty = a(.1))]
    NoSuchField(String, String),
    #[error("'{0}' : {ty} has no such component", ty = a(.1))]
    NoSuchComponent(String, String),
    #[error("'{0}' : a swizzle has up to four letters, all from one of 'xyzw', 'rgba' and 'stpq'")]
    BadSwizzle(String),
    #[error("this integer does not fit in 32 bits, and is taken as 2147483647")]
    IntegerOverflow,
    #[error("this integer does not fit in 32 bits")]
    IntegerTooLong,
    #[error("'{0}' : an integer is divided by zero; the result is taken as 0")]
    DivisionByZero(&'static str),
    #[error("'{0}' : this shift is not by 0 to 31 bits; the result is taken as 0")]
    ShiftOutOfRange(&'static str),

    // Statements
    #[error("'{0}' : this statement must be inside a loop")]
    OutsideLoop(String),
    #[error("'{0}' : this statement must be inside a loop or a 'switch'")]
    OutsideLoopOrSwitch(String),
    #[error("'switch' : the value must be an 'int' or a 'uint', not {ty}", ty = a(.0))]
    SelectorType(String),
    #[error("'case' : the 'switch' is on {selector}, but this label is {label}", selector = a(.0), label = a(.1))]
    LabelType(String, String),
    #[error("'case' : a label must be a constant expression")]
    LabelNotConstant,
    #[error("'{0}' : the 'switch' already has this label")]
    DuplicateLabel(&'static str),
    #[error("'switch' : no statement can come before the first label")]
    StatementBeforeLabel,
    #[error("a statement must follow the last label of a 'switch'; add 'break;'")]
    LabelAtEnd,
    #[error("'return' : this function returns {}, not {}", a(.expected), a(.found))]
    ReturnType { expected: String, found: String },
    #[error("'return' : this function must return {ty}", ty = a(.0))]
    MissingReturnValue(String),
    #[error("'return' : a 'void' function cannot return a value")]
    ValueFromVoid,
}
