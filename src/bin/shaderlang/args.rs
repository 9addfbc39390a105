//! Reads the arguments into a [`Call`].

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;

use clap::ArgMatches;
use clap::error::{ContextKind, ErrorKind};
use clap_complete::Shell;
use shaderlang::report::{Setup, Step};
use shaderlang::{Options, Resource, Stage};

use crate::call::Call;
use crate::error::Error;
use crate::flags;

pub enum Request {
    Print(Vec<u8>),
    Compile(Box<Call>),
}

pub fn parse() -> Result<Request, Error> {
    let mut arguments: Vec<OsString> = env::args_os().collect();
    loop {
        let error = match flags::command().try_get_matches_from(&arguments) {
            Ok(matches) => return Ok(request(&matches)),
            Err(error) => error,
        };
        let argument = error.get(ContextKind::InvalidArg).map(ToString::to_string).unwrap_or_default();
        return match error.kind() {
            ErrorKind::DisplayHelp | ErrorKind::DisplayVersion => Ok(Request::Print(error.to_string().into())),
            ErrorKind::UnknownArgument if matches!(&*argument, "--output" | "--out" | "--target") => {
                Err(Error::AmbiguousOutput(argument))
            }
            ErrorKind::UnknownArgument if lower_the_case(&argument, &mut arguments) => continue,
            _ => Err(Error::Syntax(error)),
        };
    }
}

/// A long flag may be in any case. Only clap can tell one from a value, so this waits for its complaint.
fn lower_the_case(flag: &str, arguments: &mut [OsString]) -> bool {
    let lower = flag.to_ascii_lowercase();
    let respelt = arguments.iter_mut().find_map(|argument| {
        let value = argument.to_str()?.strip_prefix(flag).filter(|rest| rest.is_empty() || rest.starts_with('='))?;
        Some((format!("{lower}{value}"), argument))
    });
    respelt
        .filter(|_| flag.starts_with("--") && lower != flag)
        .map(|(text, argument)| *argument = text.into())
        .is_some()
}

fn request(matches: &ArgMatches) -> Request {
    let mut text = Vec::new();
    if let Some(&shell) = matches.get_one::<Shell>("completions") {
        clap_complete::generate(shell, &mut flags::command(), "shaderlang", &mut text);
    } else if matches.get_flag("man-page") {
        let command = flags::command().mut_args(|arg| arg.hide_short_help(false));
        clap_mangen::Man::new(command).render(&mut text).expect("a vector takes all that is written");
    } else {
        return Request::Compile(Box::new(call(matches)));
    }
    Request::Print(text)
}

fn call(matches: &ArgMatches) -> Call {
    let (json, link) = (matches.get_flag("json"), matches.get_flag("link"));
    let mut options = Options::empty();
    options.set(Options::OBJECT_CODE, !matches.get_flag("check"));
    options.set(Options::ATTRIBUTES_UNIFORMS, json);
    options.extend(Step::ALL.iter().filter(|step| matches.get_flag(step.name)).map(|step| step.options));
    let paths = |flag: &str| matches.get_many::<OsString>(flag).unwrap_or_default().map(PathBuf::from);
    let preludes =
        [(None, "prelude"), (Some(Stage::Vertex), "vertex-prelude"), (Some(Stage::Fragment), "fragment-prelude")];
    Call {
        files: paths("files").collect(),
        stage: matches.get_one("stage").copied(),
        setup: setup(matches, json || link),
        options,
        preludes: preludes.into_iter().flat_map(|(stage, flag)| paths(flag).map(move |path| (stage, path))).collect(),
        shadertoy: matches.get_flag("shadertoy"),
        include_folders: paths("include").collect(),
        depfile: paths("depfile").next(),
        deny_warnings: matches.get_flag("deny-warnings"),
        message_format: chosen(matches, "message-format"),
        source_path: matches.get_one("source-path").cloned(),
        out_file: matches.get_one::<OsString>("out-file").filter(|&file| file != "-").map(PathBuf::from),
        json,
        link,
        color: chosen(matches, "color"),
    }
}

fn setup(matches: &ArgMatches, reflect: bool) -> Setup {
    let definition = |text: &String| {
        let (name, body) = text.split_once('=').unwrap_or((text, "1"));
        (name.to_owned(), body.to_owned())
    };
    let mut setup = Setup::default();
    setup.spec = matches.get_one("spec").copied();
    setup.output = chosen(matches, "to");
    setup.defines = matches.get_many("define").unwrap_or_default().map(definition).collect();
    setup.hash_names = matches.get_flag("hash-names");
    setup.clamping_strategy = chosen(matches, "clamping-strategy");
    setup.minimal_gpu = matches.get_flag("minimal-gpu");
    flags::settings().for_each(|setting| setup.settings.set(setting, matches.get_flag(setting.name())));
    setup.settings.conventions = chosen(matches, "conventions");
    setup.settings.coordinates = chosen(matches, "coordinates");
    setup.settings.reflect = reflect;
    for (resource, value) in resources(matches) {
        setup.set_resource(resource, value).expect("the value was checked as an argument");
    }
    setup
}

fn resources(matches: &ArgMatches) -> Vec<(Resource, f64)> {
    // Of two flags for one extension, the later wins.
    let mut extensions: Vec<(usize, Resource, f64)> = Vec::new();
    for (flag, value) in [("extension", 1.0), ("no-extension", 0.0)] {
        let given = matches.indices_of(flag).unwrap_or_default().zip(matches.get_many(flag).unwrap_or_default());
        extensions.extend(given.map(|(index, &resource)| (index, resource, value)));
    }
    extensions.sort_by_key(|&(index, ..)| index);

    let mut changes: Vec<(Resource, f64)> =
        extensions.into_iter().map(|(_, resource, value)| (resource, value)).collect();
    changes.extend(flags::limits().filter_map(|resource| Some((resource, *matches.get_one(resource.name())?))));
    if matches.get_flag("highp") || matches.get_flag("no-highp") {
        let highp = Resource::named("fragment_precision_high").expect("the library keeps its resources");
        changes.push((highp, matches.get_flag("highp").into()));
    }
    changes
}

fn chosen<T: Copy + Send + Sync + 'static>(matches: &ArgMatches, flag: &str) -> T {
    *matches.get_one(flag).expect("the flag has a default")
}
