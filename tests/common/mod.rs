//! What the integration tests share.

#![allow(dead_code, reason = "each test binary uses a part")]

use shaderlang::{
    Compiler, Conventions, Diagnostic, Options, Output, Resources, Settings, Severity, Spec, Stage, Translation,
};

/// One way to compile, which a test adjusts.
#[derive(Clone)]
pub struct Setup {
    pub stage: Stage,
    pub spec: Spec,
    pub output: Output,
    pub options: Options,
    pub resources: Resources,
    pub settings: Settings,
}

/// A WebGL vertex shader, to ESSL, with code and reflection.
pub fn vertex() -> Setup {
    let options = Options::OBJECT_CODE | Options::ATTRIBUTES_UNIFORMS;
    Setup {
        stage: Stage::Vertex,
        spec: Spec::WebGl,
        output: Output::Essl,
        options,
        resources: Resources::default(),
        settings: Settings::default(),
    }
}

/// A WebGL fragment shader, to ESSL, with code and reflection.
pub fn fragment() -> Setup {
    Setup { stage: Stage::Fragment, ..vertex() }
}

impl Setup {
    pub fn spec(self, spec: Spec) -> Setup {
        Setup { spec, ..self }
    }

    pub fn output(self, output: Output) -> Setup {
        Setup { output, ..self }
    }

    pub fn with(self, options: Options) -> Setup {
        Setup { options: self.options | options, ..self }
    }

    pub fn resources(mut self, change: impl FnOnce(&mut Resources)) -> Setup {
        change(&mut self.resources);
        self
    }

    pub fn settings(mut self, change: impl FnOnce(&mut Settings)) -> Setup {
        change(&mut self.settings);
        self
    }

    /// As today's browsers compile: version 309's conventions, and the tree in place of the flat lists.
    pub fn today(self) -> Setup {
        let setup = Setup { options: self.options - Options::ATTRIBUTES_UNIFORMS, ..self };
        setup.settings(|settings| (settings.conventions, settings.reflect) = (Conventions::Version309, true))
    }

    pub fn compiler(&self) -> Compiler {
        let mut compiler = Compiler::new(self.stage, self.spec, self.output, self.resources.clone());
        compiler.set_settings(self.settings.clone());
        compiler
    }

    #[track_caller]
    pub fn accept(&self, source: &str) -> Translation {
        match self.compiler().compile(source, self.options) {
            Ok(translation) => translation.clone(),
            Err(error) => panic!("rejected:\n{error}\n{source}"),
        }
    }

    #[track_caller]
    pub fn code(&self, source: &str) -> String {
        self.accept(source).code().to_owned()
    }

    /// The first error, which must hold `phrase`.
    #[track_caller]
    pub fn reject(&self, source: &str, phrase: &str) -> Diagnostic {
        let Err(error) = self.compiler().compile(source, self.options).cloned() else { panic!("accepted:\n{source}") };
        let first = error.diagnostics().iter().find(|found| found.severity == Severity::Error).unwrap();
        assert!(first.message.contains(phrase), "no {phrase:?} in:\n{error}\n{source}");
        first.clone()
    }

    pub fn log(&self, source: &str) -> String {
        let mut compiler = self.compiler();
        let _ = compiler.compile(source, self.options);
        compiler.log().to_owned()
    }
}

/// `text` `count` times, with `@` counting from 1 and `$` from 0.
pub fn numbered(count: usize, text: &str) -> String {
    (0..count).map(|index| text.replace('@', &(index + 1).to_string()).replace('$', &index.to_string())).collect()
}

/// A seeded generator (SplitMix64), for property tests.
pub struct Random(pub u64);

impl Random {
    pub fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ (mixed >> 31)
    }

    pub fn below(&mut self, bound: usize) -> usize {
        (self.next() % bound as u64) as usize
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }
}
