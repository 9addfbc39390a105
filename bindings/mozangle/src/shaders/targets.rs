//! The specs and the outputs.

/// A value that has a constant in ANGLE's header.
pub trait AsAngleEnum {
    /// That constant.
    fn as_angle_enum(&self) -> u32;
}

/// The rules that a shader must follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ShaderSpec {
    /// GLSL ES 1.00, as OpenGL ES 2.0 takes it.
    Gles2,
    /// GLSL ES 1.00 with the restrictions of WebGL 1.0.
    WebGL,
    /// GLSL ES 3.00 and 1.00, as OpenGL ES 3.0 takes them.
    Gles3,
    /// GLSL ES 3.00 and 1.00 with the restrictions of WebGL 2.0.
    WebGL2,
    /// Refused: there is no validator for it.
    WebGL3,
}

impl ShaderSpec {
    fn row(self) -> (u32, Option<shaderlang::Spec>) {
        use shaderlang::Spec;
        match self {
            ShaderSpec::Gles2 => (0, Some(Spec::Gles2)),
            ShaderSpec::WebGL => (1, Some(Spec::WebGl)),
            ShaderSpec::Gles3 => (2, Some(Spec::Gles3)),
            ShaderSpec::WebGL2 => (3, Some(Spec::WebGl2)),
            ShaderSpec::WebGL3 => (5, None),
        }
    }

    pub(super) fn native(self) -> Option<shaderlang::Spec> {
        self.row().1
    }
}

impl AsAngleEnum for ShaderSpec {
    fn as_angle_enum(&self) -> u32 {
        self.row().0
    }
}

macro_rules! outputs {
    ($($variant:ident $constant:literal $native:ident $doc:literal;)+) => {
        /// The language of the translated code.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Output {
            $(#[doc = $doc] $variant,)+
        }

        impl Output {
            pub(super) fn native(self) -> shaderlang::Output {
                match self {
                    $(Output::$variant => shaderlang::Output::$native,)+
                }
            }
        }

        impl AsAngleEnum for Output {
            fn as_angle_enum(&self) -> u32 {
                match self {
                    $(Output::$variant => $constant,)+
                }
            }
        }
    };
}

outputs! {
    Essl 0x8B45 Essl "GLSL ES, in the version of the source.";
    Glsl 0x8B46 Glsl "GLSL 1.10, or 1.20 where the shader needs it.";
    GlslCompat 0x8B46 Glsl "The same as `Glsl`.";
    GlslCore 0x8B47 Glsl130 "The same as `Glsl130`.";
    Glsl130 0x8B47 Glsl130 "GLSL 1.30.";
    Glsl140 0x8B80 Glsl140 "GLSL 1.40.";
    Glsl150Core 0x8B81 Glsl150 "GLSL 1.50.";
    Glsl330Core 0x8B82 Glsl330 "GLSL 3.30.";
    Glsl400Core 0x8B83 Glsl400 "GLSL 4.00.";
    Glsl410Core 0x8B84 Glsl410 "GLSL 4.10.";
    Glsl420Core 0x8B85 Glsl420 "GLSL 4.20.";
    Glsl430Core 0x8B86 Glsl430 "GLSL 4.30.";
    Glsl440Core 0x8B87 Glsl440 "GLSL 4.40.";
    Glsl450Core 0x8B88 Glsl450 "GLSL 4.50.";
}
