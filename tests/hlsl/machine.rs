//! Runs a small part of GLSL or of HLSL: `int`, `bool`, arrays and `ivec4`, all held as integers.
//!
//! As HLSL it takes every liberty that the translation must allow for. It evaluates all operands
//! of `&&`, `||` and `?:`, goes from right to left, keeps each variable to the end of its function,
//! leaves an unset local at 77, reads the index of an `inout` argument again after the call, and ends
//! any loop after 255 trips.

use std::collections::HashMap;

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    Glsl,
    Hlsl,
}

enum Expr {
    Number(i32),
    Name(String),
    Index(String, Box<Expr>),
    Call(String, Vec<Expr>),
    /// An operator and its operands. `post++` and `post--` are the postfix ones.
    Operation(String, Vec<Expr>),
}

enum Stmt {
    Expr(Expr),
    Declare(String, Option<Expr>),
    Block(Vec<Stmt>),
    If(Expr, Box<Stmt>, Box<Stmt>),
    Loop { init: Box<Stmt>, test: Expr, step: Expr, body: Box<Stmt>, tests_first: bool },
    Jump(String, Expr),
}

struct Function {
    /// Each with whether it is `inout`.
    parameters: Vec<(String, bool)>,
    body: Stmt,
}

const LEVELS: [&[&str]; 8] =
    [&[","], &["=", "+=", "-="], &["?"], &["||"], &["&&"], &["==", "!="], &["<", ">"], &["+", "-"]];
const TYPES: [&str; 5] = ["void", "int", "bool", "ivec4", "int4"];

/// The tokens, last first.
struct Parser(Vec<String>);

impl Parser {
    fn new(text: &str) -> Parser {
        let (mut rest, mut tokens) = (text.trim_start(), Vec::new());
        while !rest.is_empty() {
            let word = rest.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(rest.len());
            let is_pair = ["++", "--", "+=", "-=", "==", "!=", "&&", "||"].iter().any(|pair| rest.starts_with(pair));
            let (token, after) = rest.split_at(word.max(1 + usize::from(is_pair)));
            tokens.push(token.to_owned());
            rest = after.trim_start();
        }
        tokens.reverse();
        Parser(tokens)
    }

    fn next(&mut self) -> String {
        self.0.pop().unwrap()
    }

    fn take(&mut self, wanted: &[&str]) -> Option<String> {
        self.0.pop_if(|token| wanted.contains(&token.as_str()))
    }

    fn skip(&mut self, wanted: &str) -> bool {
        self.take(&[wanted]).is_some()
    }

    /// An expression, or `1` if there is none, and then `end`.
    fn until(&mut self, end: &str) -> Expr {
        if self.skip(end) {
            return Expr::Number(1);
        }
        let expr = self.expr(0);
        assert_eq!(self.next(), end);
        expr
    }

    fn expr(&mut self, level: usize) -> Expr {
        let Some(operators) = LEVELS.get(level) else { return self.unary() };
        let mut left = self.expr(level + 1);
        while let Some(op) = self.take(operators) {
            let operands = match level {
                1 => vec![left, self.expr(1)],
                2 => vec![left, self.until(":"), self.expr(1)],
                _ => vec![left, self.expr(level + 1)],
            };
            left = Expr::Operation(op, operands);
        }
        left
    }

    fn unary(&mut self) -> Expr {
        if let Some(op) = self.take(&["!", "-", "++", "--"]) {
            return Expr::Operation(op, vec![self.unary()]);
        }
        let token = self.next();
        let primary = match token.as_str() {
            "(" if self.take(&TYPES).is_some() => {
                // The zero of an array or a vector.
                while self.next() != ")" {}
                self.unary()
            }
            "(" => self.until(")"),
            "true" | "false" => Expr::Number((token == "true").into()),
            _ if self.skip("[") => Expr::Index(token, self.until("]").into()),
            _ if self.skip("(") => {
                let mut arguments = Vec::new();
                while !self.skip(")") {
                    self.skip(",");
                    arguments.push(self.expr(1));
                }
                Expr::Call(token, arguments)
            }
            _ => token.parse().map_or(Expr::Name(token), Expr::Number),
        };
        match self.take(&["++", "--"]) {
            Some(op) => Expr::Operation(format!("post{op}"), vec![primary]),
            None => primary,
        }
    }

    fn declaration(&mut self, name: String) -> Stmt {
        if self.skip("[") {
            self.until("]");
        }
        Stmt::Declare(name, if self.next() == "=" { Some(self.until(";")) } else { None })
    }

    fn statement(&mut self) -> Stmt {
        let nothing = || Box::new(Stmt::Block(Vec::new()));
        if self.take(&TYPES).is_some() {
            let name = self.next();
            return self.declaration(name);
        }
        if self.skip("[") {
            // An attribute.
            self.until("]");
        }
        let keyword = self.take(&["{", "if", "for", "while", "do", "break", "continue", "return"]).unwrap_or_default();
        match keyword.as_str() {
            "" => Stmt::Expr(self.until(";")),
            "{" => Stmt::Block(std::iter::from_fn(|| (!self.skip("}")).then(|| self.statement())).collect()),
            "if" => Stmt::If(
                self.unary(),
                self.statement().into(),
                if self.skip("else") { self.statement().into() } else { nothing() },
            ),
            "for" => {
                self.skip("(");
                let (init, test, step) = (self.statement().into(), self.until(";"), self.until(")"));
                Stmt::Loop { init, test, step, body: self.statement().into(), tests_first: true }
            }
            "while" => {
                let (test, body) = (self.unary(), self.statement().into());
                Stmt::Loop { init: nothing(), test, step: Expr::Number(0), body, tests_first: true }
            }
            "do" => {
                let (body, _, test) = (self.statement().into(), self.next(), self.until(";"));
                Stmt::Loop { init: nothing(), test, step: Expr::Number(0), body, tests_first: false }
            }
            _ => Stmt::Jump(keyword, self.until(";")),
        }
    }
}

/// The variables in scope, the innermost last, each with its first cell.
type Scope = Vec<(String, usize)>;

struct Machine<'a> {
    language: Language,
    functions: &'a HashMap<String, Function>,
    globals: Scope,
    cells: Vec<i32>,
}

/// Runs `main` or `gl_main`, and gives the globals whose names are in `wanted`.
pub fn run(text: &str, language: Language, wanted: &[&str]) -> Vec<[i32; 4]> {
    let (mut parser, mut functions, mut declarations) = (Parser::new(text), HashMap::new(), Vec::new());
    while !parser.0.is_empty() {
        parser.skip("static");
        let (_, name) = (parser.next(), parser.next());
        if !parser.skip("(") {
            declarations.push(parser.declaration(name));
            continue;
        }
        let mut parameters = Vec::new();
        while !parser.skip(")") {
            let (_, is_inout, _, name) = (parser.skip(","), parser.skip("inout"), parser.next(), parser.next());
            if parser.skip("[") {
                parser.until("]");
            }
            parameters.push((name, is_inout));
        }
        functions.insert(name, Function { parameters, body: parser.statement() });
    }
    let mut machine = Machine { language, functions: &functions, globals: Vec::new(), cells: Vec::new() };
    let mut globals = Vec::new();
    declarations.iter().for_each(|declaration| _ = machine.execute(declaration, &mut globals));
    machine.globals = globals;
    // A `static` starts at zero too.
    machine.cells.fill(0);
    let (main, prefix) = if language == Language::Glsl { ("main", "") } else { ("gl_main", "_") };
    machine.call(main, &[], &Vec::new());
    let cells =
        |name: &&str| machine.cells[machine.find(&format!("{prefix}{name}"), &Vec::new())..][..4].try_into().unwrap();
    wanted.iter().map(cells).collect()
}

impl Machine<'_> {
    fn find(&self, name: &str, scope: &Scope) -> usize {
        self.globals.iter().chain(scope).rfind(|(known, _)| known == name).unwrap_or_else(|| panic!("no {name}")).1
    }

    fn allocate(&mut self, value: [i32; 4]) -> usize {
        self.cells.extend(value);
        self.cells.len() - 4
    }

    /// The jump that ends it, if one does.
    fn execute<'s>(&mut self, statement: &'s Stmt, scope: &mut Scope) -> Option<(&'s str, i32)> {
        let outer = scope.len();
        let jump = match statement {
            Stmt::Expr(expr) => {
                self.value(expr, scope);
                None
            }
            Stmt::Declare(name, init) => {
                let is_hlsl = self.language == Language::Hlsl;
                let cell = self.allocate([if is_hlsl { 77 } else { 0 }; 4]);
                scope.extend(is_hlsl.then(|| (name.clone(), cell)));
                if let Some(init) = init {
                    let value = self.value(init, scope);
                    self.cells[cell..][..4].fill(value);
                }
                scope.push((name.clone(), cell));
                return None;
            }
            Stmt::Block(statements) => statements.iter().find_map(|statement| self.execute(statement, scope)),
            Stmt::If(test, yes, no) => {
                let branch = if self.value(test, scope) != 0 { yes } else { no };
                self.execute(branch, scope)
            }
            Stmt::Jump(keyword, value) => Some((keyword.as_str(), self.value(value, scope))),
            Stmt::Loop { init, test, step, body, tests_first } => {
                self.execute(init, scope);
                for trip in 0..if self.language == Language::Hlsl { 255 } else { 100_000 } {
                    if (trip > 0 || *tests_first) && self.value(test, scope) == 0 {
                        break;
                    }
                    match self.execute(body, scope) {
                        Some(("break", _)) => break,
                        jump @ Some(("return", _)) => return jump,
                        _ => self.value(step, scope),
                    };
                }
                None
            }
        };
        if self.language == Language::Glsl {
            scope.truncate(outer);
        }
        jump
    }

    fn place(&mut self, expr: &Expr, scope: &Scope) -> usize {
        match expr {
            Expr::Name(name) => self.find(name, scope),
            Expr::Index(name, index) => self.find(name, scope) + self.value(index, scope) as usize,
            _ => panic!("not a place"),
        }
    }

    /// `0..count`, in the order in which the language evaluates that many operands.
    fn order(&self, count: usize) -> Vec<usize> {
        if self.language == Language::Glsl { (0..count).collect() } else { (0..count).rev().collect() }
    }

    fn call(&mut self, name: &str, arguments: &[Expr], scope: &Scope) -> i32 {
        let Some(function) = self.functions.get(name) else { return self.value(&arguments[0], scope) };
        let (mut inner, mut outputs) = (Vec::new(), Vec::new());
        for position in self.order(arguments.len()) {
            let (parameter, is_inout) = &function.parameters[position];
            let place = is_inout.then(|| self.place(&arguments[position], scope));
            let value = match place {
                Some(place) => self.cells[place..][..4].try_into().unwrap(),
                None => [self.value(&arguments[position], scope); 4],
            };
            let cell = self.allocate(value);
            inner.push((parameter.clone(), cell));
            // Only the helper that stores an element takes a whole vector.
            let cells = cell..cell + if parameter == "whole" { 4 } else { 1 };
            outputs.extend(place.map(|place| (cells, place, &arguments[position])));
        }
        let result = self.execute(&function.body, &mut inner).map_or(0, |(_, value)| value);
        for (cells, place, argument) in outputs.into_iter().rev() {
            let place = if self.language == Language::Hlsl { self.place(argument, scope) } else { place };
            self.cells.copy_within(cells, place);
        }
        result
    }

    fn value(&mut self, expr: &Expr, scope: &Scope) -> i32 {
        match expr {
            Expr::Number(value) => *value,
            Expr::Call(name, arguments) => self.call(name, arguments, scope),
            Expr::Operation(op, operands) if op.ends_with("++") || op.ends_with("--") => {
                let place = self.place(&operands[0], scope);
                let old = self.cells[place];
                self.cells[place] = old.wrapping_add(if op.ends_with('+') { 1 } else { -1 });
                if op.starts_with("post") { old } else { self.cells[place] }
            }
            Expr::Operation(op, operands) if LEVELS[1].contains(&op.as_str()) => {
                let early = (self.language == Language::Hlsl).then(|| self.value(&operands[1], scope));
                let place = self.place(&operands[0], scope);
                let value = early.unwrap_or_else(|| self.value(&operands[1], scope));
                self.cells[place] = if op == "=" { value } else { operate(&op[..1], &[self.cells[place], value]) };
                self.cells[place]
            }
            Expr::Operation(op, operands) => {
                let mut values = vec![0; operands.len()];
                for position in self.order(operands.len()) {
                    let skipped =
                        matches!((op.as_str(), position, values[0]), ("&&" | "?", 1, 0) | ("||", 1, 1) | ("?", 2, 1));
                    if !skipped || self.language == Language::Hlsl {
                        values[position] = self.value(&operands[position], scope);
                    }
                }
                operate(op, &values)
            }
            Expr::Name(_) | Expr::Index(..) => {
                let place = self.place(expr, scope);
                self.cells[place]
            }
        }
    }
}

fn operate(op: &str, values: &[i32]) -> i32 {
    match (op, values) {
        ("!", &[only]) => 1 - only,
        ("-", &[only]) => only.wrapping_neg(),
        ("?", &[test, yes, no]) => [no, yes][test as usize],
        (",", &[_, right]) => right,
        ("+", &[left, right]) => left.wrapping_add(right),
        ("-", &[left, right]) => left.wrapping_sub(right),
        ("&&", &[left, right]) => left & right,
        ("||", &[left, right]) => left | right,
        ("==", &[left, right]) => (left == right).into(),
        ("!=", &[left, right]) => (left != right).into(),
        ("<", &[left, right]) => (left < right).into(),
        (">", &[left, right]) => (left > right).into(),
        _ => panic!("no operator {op}"),
    }
}
