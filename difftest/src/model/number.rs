//! Numbers that carry a bound on how far a driver's 32-bit result may be from them.

use std::cmp::Ordering;
use std::ops::{Add, Div, Mul, Neg, Sub};

/// Four times the rounding error of one operation, which leaves a driver room to regroup them.
const ROUNDING: f64 = 1.0 / (1 << 22) as f64;

/// A `float`, an integer or a `bool`. Its value is NaN if it is undefined.
#[derive(Clone, Copy, Debug)]
pub struct Number {
    pub value: f64,
    pub error: f64,
}

impl Number {
    pub const UNDEFINED: Number = Number::exact(f64::NAN);
    pub const ZERO: Number = Number::exact(0.0);
    pub const ONE: Number = Number::exact(1.0);

    pub const fn exact(value: f64) -> Number {
        Number { value, error: 0.0 }
    }

    /// A literal, an input or a constant of a formula.
    pub fn new(value: impl Into<f64>) -> Number {
        Number::rounded(value.into(), 0.0, 0.0)
    }

    pub fn truth(holds: bool) -> Number {
        Number::exact(f64::from(holds))
    }

    /// Short binary fractions stay exact under `+`, `-` and `*`, in whatever order a driver takes them.
    fn rounded(value: f64, error: f64, scale: f64) -> Number {
        if error == 0.0 && (value * 256.0).fract() == 0.0 {
            return Number::exact(value);
        }
        Number { value, error: error + value.abs().max(scale) * ROUNDING }
    }

    /// Whether it is defined, small enough to stay exact, and known well enough to show a fault.
    pub fn is_usable(self) -> bool {
        self.value.abs() <= 16384.0 && self.error <= 0.01
    }

    /// Whether a driver may give `drawn` for it.
    pub fn allows(self, drawn: f64) -> bool {
        (drawn - self.value).abs() <= 2.0 * self.error + 1e-7
    }

    /// Nothing if rounding could change the answer.
    pub fn compare(self, other: Number) -> Option<Ordering> {
        let margin = 2.0 * (self.error + other.error);
        self.value.partial_cmp(&other.value).filter(|_| margin == 0.0 || (self.value - other.value).abs() > margin)
    }

    /// Applies a function that moves in steps. The result is undefined near a step.
    pub fn stepped(self, function: fn(f64) -> f64) -> Number {
        let (low, high) = (function(self.value - 2.0 * self.error), function(self.value + 2.0 * self.error));
        if low == high { Number::exact(low) } else { Number::UNDEFINED }
    }

    /// Applies a continuous function, which a driver computes to within `slack` and a few roundings.
    pub fn smooth(self, function: fn(f64) -> f64, slack: f64) -> Number {
        let value = function(self.value);
        let moved = [-self.error, self.error].map(|shift| (function(self.value + shift) - value).abs());
        Number { value, error: moved[0] + moved[1] + slack + (value.abs() * 4.0 + 1e-9) * ROUNDING }
    }

    pub fn abs(self) -> Number {
        Number { value: self.value.abs(), ..self }
    }

    pub fn max(self, other: Number) -> Number {
        match self.compare(other) {
            Some(Ordering::Less) => other,
            Some(_) => self,
            None if (self.value + other.value).is_nan() => Number::UNDEFINED,
            None => Number { value: self.value.max(other.value), error: self.error.max(other.error) },
        }
    }

    pub fn min(self, other: Number) -> Number {
        -(-self).max(-other)
    }

    pub fn clamp(self, low: Number, high: Number) -> Number {
        self.max(low).min(high)
    }

    /// The same number, undefined unless `condition` holds.
    pub fn provided(self, condition: bool) -> Number {
        if condition { self } else { Number::UNDEFINED }
    }

    /// The `float` that every driver has for it, bit for bit. A zero may have either sign.
    pub fn bits(self) -> Option<u32> {
        (self.error == 0.0 && self.value != 0.0).then(|| (self.value as f32).to_bits())
    }

    /// The nearest whole number. It is undefined near a tie.
    pub fn round(self) -> Number {
        Number { error: self.error + 1e-9, ..self }.stepped(f64::round)
    }

    pub fn is_below(self, other: Number) -> bool {
        self.compare(other) == Some(Ordering::Less)
    }
}

impl Neg for Number {
    type Output = Number;

    fn neg(self) -> Number {
        Number { value: -self.value, ..self }
    }
}

impl Add for Number {
    type Output = Number;

    fn add(self, other: Number) -> Number {
        Number::rounded(self.value + other.value, self.error + other.error, self.value.abs().max(other.value.abs()))
    }
}

impl Sub for Number {
    type Output = Number;

    fn sub(self, other: Number) -> Number {
        self + -other
    }
}

impl Mul for Number {
    type Output = Number;

    fn mul(self, other: Number) -> Number {
        let error = self.error * other.value.abs() + other.error * self.value.abs() + self.error * other.error;
        Number::rounded(self.value * other.value, error, 0.0)
    }
}

impl Div for Number {
    type Output = Number;

    /// Drivers multiply by the reciprocal, which is exact only for a power of two.
    fn div(self, other: Number) -> Number {
        let is_exact = other.error == 0.0 && other.value.abs().log2().fract() == 0.0;
        let reciprocal = if is_exact { Number::exact(other.value.recip()) } else { other.smooth(f64::recip, 0.0) };
        self.mul(reciprocal).provided(Number::ZERO.is_below(other.abs()))
    }
}
