//! The Rust half of js/bridge.js. An export takes its arguments as bytes, and sends messages.
//!
//! The imports are plain functions and not wasm-bindgen's, because JavaScript can suspend a search
//! only in an import that is called directly.

use std::sync::Arc;
use std::time::Duration;

use circlet::{Host, Interruption};

mod js {
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        /// In milliseconds.
        pub safe fn now() -> f64;
        pub safe fn poll() -> u32;
        /// Lets the event loop run. It may be called only when `poll` asks for it.
        pub safe fn pause();
        /// These two offer bytes for `take`, and return their number, or -1 if there are none.
        pub safe fn offer_argument(index: usize) -> isize;
        pub fn offer_file(name: *const u8, length: usize) -> isize;
        pub fn take(into: *mut u8);
        pub fn send(bytes: *const u8, length: usize);
        pub fn fail(message: *const u8, length: usize) -> !;
    }

    /// What `poll` returns, besides 0.
    pub const STOP: u32 = 1;
    pub const PONDER_HIT: u32 = 2;
    pub const PAUSE: u32 = 3;
}

fn take(offered: isize) -> Option<Vec<u8>> {
    let mut bytes = vec![0; offered.try_into().ok()?];
    // SAFETY: it writes as many bytes as were offered.
    unsafe { js::take(bytes.as_mut_ptr()) };
    Some(bytes)
}

/// One of the present call's arguments. One that was not given is empty.
pub fn argument(index: usize) -> Vec<u8> {
    take(js::offer_argument(index)).unwrap_or_default()
}

/// Hands text to the caller at once.
pub fn send(text: &[u8]) {
    // SAFETY: it only reads the slice.
    unsafe { js::send(text.as_ptr(), text.len()) }
}

/// Throws an error to the caller. Nothing is unwound, so the instance cannot be used again.
pub fn fail(message: &str) -> ! {
    // SAFETY: it only reads the slice.
    unsafe { js::fail(message.as_ptr(), message.len()) }
}

/// A panic would otherwise say only "unreachable".
#[unsafe(no_mangle)]
extern "C" fn report_panics() {
    std::panic::set_hook(Box::new(|panic| fail(&panic.to_string())));
}

struct JavaScript {
    substitute: fn(&str) -> &str,
}

impl Host for JavaScript {
    fn now(&self) -> Duration {
        Duration::from_secs_f64(js::now() / 1000.0)
    }

    fn interruption(&self) -> Option<Interruption> {
        loop {
            match js::poll() {
                js::PAUSE => js::pause(),
                js::STOP => return Some(Interruption::Stop),
                js::PONDER_HIT => return Some(Interruption::PonderHit),
                _ => return None,
            }
        }
    }

    fn file(&self, name: &str) -> Option<Vec<u8>> {
        let name = (self.substitute)(name);
        // SAFETY: it only reads the slice.
        take(unsafe { js::offer_file(name.as_ptr(), name.len()) })
    }
}

pub fn host() -> Arc<dyn Host> {
    host_with(|name| name)
}

/// A host that reads, for each file that the engine asks for, the one that `substitute` names.
pub fn host_with(substitute: fn(&str) -> &str) -> Arc<dyn Host> {
    Arc::new(JavaScript { substitute })
}
