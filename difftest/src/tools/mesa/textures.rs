//! Gives each texture unit the model's texture.

use glow::HasContext;

use super::{data_type, encode, formats};
use crate::model::Number;
use crate::model::textures::{TEXTURES, Texture, is_filtered};
use crate::program::{Image, Scalar};

pub fn upload(gl: &glow::Context) -> Result<(), String> {
    for texture in TEXTURES.iter() {
        let sampler = texture.sampler;
        let target =
            [glow::TEXTURE_2D, glow::TEXTURE_CUBE_MAP, glow::TEXTURE_3D, glow::TEXTURE_2D_ARRAY][sampler.0 as usize];
        let filter = if is_filtered(sampler) { glow::LINEAR } else { glow::NEAREST };
        // SAFETY: the context is current.
        unsafe {
            gl.active_texture(glow::TEXTURE0 + texture.unit as u32);
            gl.bind_texture(target, Some(gl.create_texture()?));
            for (name, value) in [
                (glow::TEXTURE_MIN_FILTER, if texture.has_levels { glow::LINEAR_MIPMAP_LINEAR } else { filter }),
                (glow::TEXTURE_MAG_FILTER, filter),
                (glow::TEXTURE_WRAP_S, glow::CLAMP_TO_EDGE),
                (glow::TEXTURE_WRAP_T, glow::CLAMP_TO_EDGE),
                (glow::TEXTURE_WRAP_R, glow::CLAMP_TO_EDGE),
                (
                    glow::TEXTURE_COMPARE_MODE,
                    if sampler.is_shadow() { glow::COMPARE_REF_TO_TEXTURE } else { glow::NONE },
                ),
            ] {
                gl.tex_parameter_i32(target, name, value as i32);
            }
        }
        if sampler.0 == Image::Cube {
            (0..6).for_each(|face| image(gl, texture, glow::TEXTURE_CUBE_MAP_POSITIVE_X + face as u32, 0, face));
        } else {
            (0..=usize::from(texture.has_levels)).for_each(|level| image(gl, texture, target, level, 0));
        }
    }
    Ok(())
}

fn image(gl: &glow::Context, texture: &Texture, target: u32, level: usize, face: usize) {
    let (scalar, [width, height, depth]) = (texture.sampler.1, [0, 1, 2].map(|axis| texture.side(axis, level)));
    let (stored, channels) = if texture.sampler.is_shadow() { (Scalar::Float, 1) } else { (scalar, 4) };
    let texels = (0..width * height * depth).flat_map(|index| {
        let steps = [index % width, index / width % height, level, index / (width * height) + face];
        texture.texel(steps.map(|count| Number::exact(count as f64))).into_iter().take(channels)
    });
    let data: Vec<u8> = texels.flat_map(|channel| encode(stored, channel.value)).collect();
    let (data, (sized, format), kind) = (glow::PixelUnpackData::Slice(Some(&data)), formats(scalar), data_type(scalar));
    let [level, width, height, depth, sized] =
        [level, width, height, depth, sized as usize].map(|number| number as i32);
    // SAFETY: the context is current, and the data has every texel.
    unsafe {
        match texture.sampler.0 {
            Image::Flat | Image::Cube => gl.tex_image_2d(target, level, sized, width, height, 0, format, kind, data),
            Image::Volume | Image::Layers => {
                gl.tex_image_3d(target, level, sized, width, height, depth, 0, format, kind, data)
            }
        }
    }
}
