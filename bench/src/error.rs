//! Every failure is only printed, so one type serves.

pub type Fallible<T = ()> = Result<T, Box<dyn std::error::Error>>;
