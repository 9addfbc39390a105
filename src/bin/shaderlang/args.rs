//! Reads the arguments into [`Settings`].

use lexopt::{Arg, Parser, ValueExt};
use shaderlang::{Options, Resources};

use crate::error::Error;
use crate::settings::{self, COLORS, EXTENSIONS, MAXIMUMS, Names, OUTPUTS, SPECS, STAGES, STEPS, STRATEGIES, Settings};

const HELP: &str = include_str!("help.txt");
const VERSION: &str = concat!("shaderlang ", env!("CARGO_PKG_VERSION"), "\n");

pub enum Request {
    Print(&'static str),
    Compile(Box<Settings>),
}

type GpuChange = Box<dyn FnOnce(&mut Resources)>;

struct Arguments {
    parser: Parser,
    settings: Settings,
    /// Made last, so that `--minimal-gpu` undoes none of them wherever it stands.
    gpu_changes: Vec<GpuChange>,
}

pub fn parse() -> Result<Request, Error> {
    let mut arguments =
        Arguments { parser: Parser::from_env(), settings: Settings::default(), gpu_changes: Vec::new() };
    while let Some(argument) = arguments.parser.next()? {
        let option = match argument {
            Arg::Value(file) => {
                arguments.settings.files.push(file.into());
                continue;
            }
            Arg::Short('h') | Arg::Long("help") => return Ok(Request::Print(HELP)),
            Arg::Short('V') | Arg::Long("version") => return Ok(Request::Print(VERSION)),
            Arg::Short('s') => "stage",
            Arg::Short('D') => "define",
            Arg::Short('t') => "to",
            Arg::Short('o') => "out-file",
            Arg::Short('c') => "check",
            Arg::Short(_) => return Err(argument.unexpected().into()),
            Arg::Long(option) => option,
        };
        let option = option.to_owned();
        arguments.apply(&option)?;
    }
    let Arguments { mut settings, gpu_changes, .. } = arguments;
    gpu_changes.into_iter().for_each(|change| change(&mut settings.resources));
    Ok(Request::Compile(Box::new(settings)))
}

impl Arguments {
    fn apply(&mut self, option: &str) -> Result<(), Error> {
        match option {
            "stage" => self.settings.stage = Some(self.choice(option, STAGES)?),
            "spec" => self.settings.spec = self.choice(option, SPECS)?,
            "define" => {
                let definition = self.text()?;
                let (name, body) = definition.split_once('=').unwrap_or((&definition, "1"));
                self.settings.defines.push((name.to_owned(), body.to_owned()));
            }
            "to" => self.settings.output = self.choice(option, OUTPUTS)?,
            "out-file" => {
                self.settings.out_file = Some(self.parser.value()?).filter(|file| file != "-").map(Into::into)
            }
            "check" => self.settings.options -= Options::OBJECT_CODE,
            "json" => {
                self.settings.json = true;
                self.settings.options |= Options::ATTRIBUTES_UNIFORMS;
            }
            "color" => self.settings.color = self.choice(option, COLORS)?,
            "hash-names" => self.settings.hash_names = true,
            "source-path" => self.settings.source_path = Some(self.text()?),
            "clamping-strategy" => {
                let strategy = self.choice(option, STRATEGIES)?;
                self.change_gpu(|gpu| &mut gpu.clamping_strategy, strategy);
            }
            "minimal-gpu" => self.settings.resources = Resources::default(),
            "highp" | "no-highp" => self.change_gpu(|gpu| &mut gpu.fragment_precision_high, option == "highp"),
            "extension" | "no-extension" => {
                let name = self.text()?;
                let field = choose(option, EXTENSIONS, name.strip_prefix("GL_").unwrap_or(&name))?;
                self.change_gpu(field, option == "extension");
            }
            "output" | "out" | "target" => return Err(Error::AmbiguousOutput(option.to_owned())),
            _ if let Some(step) = settings::find(STEPS, option) => self.settings.options |= step,
            _ if let Some(field) = settings::find(MAXIMUMS, option) => {
                let maximum = self.number(option)?;
                self.change_gpu(field, maximum);
            }
            _ => return Err(unknown(option)),
        }
        Ok(())
    }

    fn change_gpu<T: 'static>(&mut self, field: settings::Field<T>, value: T) {
        self.gpu_changes.push(Box::new(move |gpu| *field(gpu) = value));
    }

    fn text(&mut self) -> Result<String, Error> {
        Ok(self.parser.value()?.string()?)
    }

    fn choice<T: Copy>(&mut self, option: &str, names: Names<T>) -> Result<T, Error> {
        choose(option, names, &self.text()?)
    }

    fn number(&mut self, option: &str) -> Result<i32, Error> {
        let given = self.text()?;
        given.parse().ok().filter(|&number| number >= 0).ok_or(Error::Number { option: option.to_owned(), given })
    }
}

fn choose<T: Copy>(option: &str, names: Names<T>, given: &str) -> Result<T, Error> {
    settings::find(names, given).ok_or_else(|| {
        let choices: Vec<&str> = names.iter().map(|&(name, _)| name).collect();
        Error::Choice { option: option.to_owned(), choices: choices.join(", "), given: given.to_owned() }
    })
}

/// Suggests the option of the help text that is spelt most like `given`, if one comes close.
fn unknown(given: &str) -> Error {
    const CLOSE: f64 = 0.85;
    let options = HELP.split([' ', ',', '\r', '\n']).filter_map(|word| word.strip_prefix("--"));
    let scored = options.map(|option| (strsim::jaro_winkler(given, option), option));
    match scored.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((score, likely)) if score >= CLOSE => Error::Misspelt { given: given.to_owned(), likely },
        _ => Arg::Long(given).unexpected().into(),
    }
}
