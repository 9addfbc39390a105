//! Finds included files, under the folders that the call allows and nowhere else.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use shaderlang::SourceFile;

use crate::input;

/// A folder under which files may be read.
pub struct Root {
    /// As the call spells it, for messages.
    given: PathBuf,
    real: PathBuf,
}

impl Root {
    pub fn new(path: &Path) -> io::Result<Root> {
        let real = fs::canonicalize(Path::new(".").join(path))?;
        if !real.is_dir() {
            return Err(io::ErrorKind::NotADirectory.into());
        }
        Ok(Root { given: path.strip_prefix(".").unwrap_or(path).to_owned(), real })
    }
}

/// The files of one shader.
pub struct Includes<'a> {
    /// The shader's folder. Standard input has none.
    own: Option<Root>,
    roots: &'a [Root],
    /// By its real path, so that each file has one name however it is reached.
    files: HashMap<PathBuf, SourceFile>,
    /// By the name of the file.
    paths: HashMap<String, PathBuf>,
}

impl<'a> Includes<'a> {
    pub fn new(roots: &'a [Root], shader: Option<&Path>) -> Includes<'a> {
        let own = shader.and_then(|path| Root::new(path.parent()?).ok());
        Includes { own, roots, files: HashMap::new(), paths: HashMap::new() }
    }

    /// Notes a file that has been read.
    pub fn note(&mut self, path: &Path, file: &SourceFile) {
        self.files.extend(fs::canonicalize(path).map(|real| (real, file.clone())));
        self.paths.insert(file.name().to_owned(), path.to_owned());
    }

    pub fn into_paths(self) -> impl Iterator<Item = PathBuf> {
        self.paths.into_values()
    }

    /// Looks beside the file `from`, then in the shader's folder, and then in each folder of `-I`.
    pub fn resolve(&mut self, name: &str, from: &str) -> Result<SourceFile, String> {
        let roots = || self.own.iter().chain(self.roots);
        let beside = self.paths.get(from).and_then(|path| path.parent());
        let mut folders: Vec<&Path> = beside.into_iter().chain(roots().map(|root| &*root.given)).collect();
        folders.dedup();
        let mut refusal = None;
        for folder in &folders {
            // With every link and `..` followed, a path shows where it truly leads.
            let Ok(real) = fs::canonicalize(folder.join(name)) else { continue };
            match roots().find_map(|root| Some(root.given.join(real.strip_prefix(&root.real).ok()?))) {
                None => refusal = Some("it is outside the shader's folder and those of -I"),
                Some(_) if real.is_dir() => refusal = Some("it is a folder"),
                // Opening a pipe could wait for ever.
                Some(_) if !real.is_file() => refusal = Some("it is a device or a pipe, not a file"),
                Some(path) => return self.read(&real, &path),
            }
        }
        let shown = |folder: &&Path| if *folder == "" { ".".to_owned() } else { folder.display().to_string() };
        let absent = || format!("no such file in {}", folders.iter().map(shown).collect::<Vec<String>>().join(", "));
        Err(refusal.map_or_else(absent, str::to_owned))
    }

    fn read(&mut self, real: &Path, path: &Path) -> Result<SourceFile, String> {
        if let Some(file) = self.files.get(real) {
            return Ok(file.clone());
        }
        let file = input::read_file(path).map_err(|error| error.to_string())?;
        self.note(path, &file);
        Ok(file)
    }
}
