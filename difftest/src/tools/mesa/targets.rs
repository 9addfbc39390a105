//! What is drawn on: a row of pixels for each colour, and one for the depth.

use glow::HasContext;

use super::{data_type, formats};
use crate::program::{Attachment, Scalar, WIDTH};
use crate::settings::MAX_DRAW_BUFFERS;

/// What a channel holds if nothing is drawn on it. No program gives this colour or this depth, but by rare chance.
const BACKGROUND: u32 = 0x4A_5EED;
const FAR: f32 = 0.987_654;

/// A renderbuffer for each location, in the order of [`Scalar`]. The one for `Bool` holds a depth.
pub struct Targets(Vec<Vec<glow::Renderbuffer>>);

impl Targets {
    pub fn new(gl: &glow::Context) -> Result<Targets, String> {
        // SAFETY: the context is current.
        unsafe {
            let make = |scalar: Scalar| {
                let buffer = gl.create_renderbuffer()?;
                gl.bind_renderbuffer(glow::RENDERBUFFER, Some(buffer));
                gl.renderbuffer_storage(glow::RENDERBUFFER, formats(scalar).0, WIDTH as i32, 1);
                Ok(buffer)
            };
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(gl.create_framebuffer()?));
            gl.viewport(0, 0, WIDTH as i32, 1);
            gl.enable(glow::DEPTH_TEST);
            gl.depth_func(glow::ALWAYS);
            let row = |_: u32| [Scalar::Float, Scalar::Int, Scalar::Bool, Scalar::Uint].into_iter().map(make).collect();
            (0..MAX_DRAW_BUFFERS).map(row).collect::<Result<Vec<Vec<glow::Renderbuffer>>, String>>().map(Targets)
        }
    }

    /// Attaches these and no others, and fills them with the background.
    pub fn clear(&self, gl: &glow::Context, wanted: &[(Attachment, Scalar)]) {
        let scalar_of = |attachment: Attachment| wanted.iter().find(|each| each.0 == attachment).map(|each| each.1);
        let mut enabled = Vec::new();
        // SAFETY: the context is current.
        unsafe {
            let depth = scalar_of(Attachment::Depth).map(|_| self.0[0][Scalar::Bool as usize]);
            gl.framebuffer_renderbuffer(glow::FRAMEBUFFER, glow::DEPTH_ATTACHMENT, glow::RENDERBUFFER, depth);
            for (location, buffers) in (0..).zip(&self.0) {
                let buffer = scalar_of(Attachment::Colour(location)).map(|scalar| buffers[scalar as usize]);
                gl.framebuffer_renderbuffer(
                    glow::FRAMEBUFFER,
                    glow::COLOR_ATTACHMENT0 + location,
                    glow::RENDERBUFFER,
                    buffer,
                );
                enabled.push(buffer.map_or(glow::NONE, |_| glow::COLOR_ATTACHMENT0 + location));
            }
            gl.draw_buffers(&enabled);
            for &target in wanted {
                match target {
                    (Attachment::Depth, _) => gl.clear_buffer_f32_slice(glow::DEPTH, 0, &[FAR]),
                    (Attachment::Colour(index), Scalar::Int) => {
                        gl.clear_buffer_i32_slice(glow::COLOR, index, &[BACKGROUND as i32; 4])
                    }
                    (Attachment::Colour(index), Scalar::Uint) => {
                        gl.clear_buffer_u32_slice(glow::COLOR, index, &[BACKGROUND; 4])
                    }
                    (Attachment::Colour(index), _) => {
                        gl.clear_buffer_f32_slice(glow::COLOR, index, &[BACKGROUND as f32; 4])
                    }
                }
            }
        }
    }
}

pub fn read(gl: &glow::Context, attachment: Attachment, scalar: Scalar) -> Vec<Option<[f64; 4]>> {
    let mut bytes = [0; 16 * WIDTH];
    // SAFETY: the context is current, and `bytes` holds a row of four channels.
    let (channels, background) = unsafe {
        let (format, channels, background) = match attachment {
            Attachment::Depth => (glow::DEPTH_COMPONENT, 1, f64::from(FAR)),
            Attachment::Colour(location) => {
                gl.read_buffer(glow::COLOR_ATTACHMENT0 + location);
                (formats(scalar).1, 4, f64::from(BACKGROUND))
            }
        };
        gl.read_pixels(0, 0, WIDTH as i32, 1, format, data_type(scalar), glow::PixelPackData::Slice(Some(&mut bytes)));
        (channels, background)
    };
    let decode = |word: [u8; 4]| match scalar {
        Scalar::Float => f64::from(f32::from_ne_bytes(word)),
        _ => scalar.wrap(u32::from_ne_bytes(word).into()),
    };
    let pixels = bytes.as_chunks().0.chunks(channels).take(WIDTH);
    let pixels = pixels.map(|words| std::array::from_fn(|channel| decode(words[channel % channels])));
    pixels.map(|pixel| (pixel != [background; 4]).then_some(pixel)).collect()
}
