//! The `std::vector<sh::Uniform>` that libGLESv2 reads, laid out as 64-bit libstdc++ lays it out.
//!
//! The host only copies it, so the memory stays Rust's.

use std::ops::Range;
use std::ptr;

use crate::{DataType, Precision, Register};

/// The longest text that a `std::string` holds in itself.
const SHORT_STRING: usize = 15;

/// The spare room that outlives a compile, so that a handle gives back what a huge shader took.
const KEPT_ELEMENTS: usize = 1 << 10;
const KEPT_NAME_BYTES: usize = 64 << 10;

#[repr(C)]
struct CxxString {
    /// NUL-terminated.
    text: *const u8,
    len: usize,
    /// Short text, which `text` then points to; or else the capacity of the text.
    local: [u8; SHORT_STRING + 1],
}

#[repr(C)]
struct Uniform {
    data_type: DataType,
    precision: u32,
    name: CxxString,
    array_size: u32,
    register_index: u32,
}

const _: () = assert!(!UniformVector::FITS_TARGET || size_of::<Uniform>() == 48);

/// Starts with the three pointers of a `std::vector`, so that its address is that of one.
#[derive(Default)]
#[repr(C)]
pub(super) struct UniformVector {
    first: *const Uniform,
    end: *const Uniform,
    end_of_storage: *const Uniform,
    elements: Vec<Uniform>,
    /// The text of the names that are not short.
    long_names: Vec<u8>,
}

impl UniformVector {
    /// Whether the target's usual C++ library has this layout.
    pub const FITS_TARGET: bool = cfg!(all(target_os = "linux", target_pointer_width = "64"));

    pub fn fill(&mut self, registers: &[Register]) {
        self.elements.clear();
        self.elements.extend(registers.iter().map(Uniform::unnamed));
        self.long_names.clear();
        for register in registers.iter().filter(|register| register.name.len() > SHORT_STRING) {
            self.long_names.extend_from_slice(register.name.as_bytes());
            self.long_names.push(0);
        }
        self.elements.shrink_to(KEPT_ELEMENTS);
        self.long_names.shrink_to(KEPT_NAME_BYTES);

        // Neither vector moves from here on, so pointers into them hold.
        let mut long_name = self.long_names.as_ptr();
        for (Uniform { name, .. }, register) in self.elements.iter_mut().zip(registers) {
            name.len = register.name.len();
            if name.len <= SHORT_STRING {
                name.local[..name.len].copy_from_slice(register.name.as_bytes());
                name.text = name.local.as_ptr();
            } else {
                name.local[..size_of::<usize>()].copy_from_slice(&name.len.to_ne_bytes());
                name.text = long_name;
                long_name = long_name.wrapping_add(name.len + 1);
            }
        }
        let Range { start, end } = if registers.is_empty() { Range::default() } else { self.elements.as_ptr_range() };
        (self.first, self.end, self.end_of_storage) = (start, end, end);
    }
}

impl Uniform {
    fn unnamed(register: &Register) -> Uniform {
        Uniform {
            data_type: register.data_type,
            precision: register.precision.map_or(0, |precision| gl_precision(precision, register.data_type)),
            name: CxxString { text: ptr::null(), len: 0, local: [0; SHORT_STRING + 1] },
            array_size: register.array_length.unwrap_or(0),
            register_index: register.index,
        }
    }
}

fn gl_precision(precision: Precision, data_type: DataType) -> u32 {
    const GL_LOW_FLOAT: u32 = 0x8DF0;
    const GL_LOW_INT: u32 = 0x8DF3;
    let is_int = matches!(data_type, DataType::Int | DataType::IVec2 | DataType::IVec3 | DataType::IVec4);
    let low = if is_int { GL_LOW_INT } else { GL_LOW_FLOAT };
    low + (precision as u32 - Precision::Low as u32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_huge_table_is_given_back() {
        let register = Register {
            name: "n".repeat(100),
            data_type: DataType::Bool,
            precision: None,
            array_length: None,
            index: 0,
        };
        let registers = vec![register; 5000];
        let mut vector = UniformVector::default();
        vector.fill(&registers);
        assert_eq!(vector.end, vector.first.wrapping_add(5000));
        vector.fill(&registers[..1]);
        assert!(vector.elements.capacity() <= KEPT_ELEMENTS && vector.long_names.capacity() <= KEPT_NAME_BYTES);
    }
}
