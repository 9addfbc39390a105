//! Names the seed if the library or Mesa crashes the process, or never returns.

use std::io::Write;
use std::sync::atomic::{AtomicU64, Ordering};

/// Enough to shrink a case on a busy machine.
const SECONDS_PER_CASE: u32 = 600;

static SEED: AtomicU64 = AtomicU64::new(0);

pub fn start() {
    for signal in [libc::SIGSEGV, libc::SIGBUS, libc::SIGABRT, libc::SIGFPE, libc::SIGALRM] {
        // SAFETY: a `sigaction` of zeros is valid, and the handler neither allocates nor locks.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            action.sa_sigaction = report as *const () as libc::sighandler_t;
            // On the spare stack that Rust sets up, so that it outlives an overflow.
            action.sa_flags = libc::SA_ONSTACK;
            libc::sigaction(signal, &action, std::ptr::null_mut());
        }
    }
}

pub fn enter(seed: u64) {
    SEED.store(seed, Ordering::Relaxed);
    // SAFETY: it only sets a timer.
    unsafe { libc::alarm(SECONDS_PER_CASE) };
}

extern "C" fn report(signal: libc::c_int) {
    let mut message = std::io::Cursor::new([0; 80]);
    let event = if signal == libc::SIGALRM { "no end to" } else { "a crash in" };
    let _ = writeln!(message, "FAILED: {event} the case of --seed {}", SEED.load(Ordering::Relaxed));
    // SAFETY: both calls are safe in a handler, and the buffer has that many bytes.
    unsafe {
        libc::write(libc::STDERR_FILENO, message.get_ref().as_ptr().cast(), message.position() as usize);
        libc::_exit(1);
    }
}
