//! Long-lived search threads, each with its own histories.

use std::io;
use std::sync::mpsc::{self, Sender};
use std::thread;

use crate::search::{Histories, STACK_BYTES};

type Job = Box<dyn FnOnce(&mut Histories) + Send>;

/// A thread that runs jobs in order, and ends when this is dropped.
pub struct Worker(Sender<Job>);

impl Worker {
    pub fn spawn() -> io::Result<Self> {
        let (sender, jobs) = mpsc::channel::<Job>();
        thread::Builder::new().name("search".into()).stack_size(STACK_BYTES).spawn(move || {
            let mut histories = Histories::new();
            jobs.into_iter().for_each(|job| job(&mut histories));
        })?;
        Ok(Self(sender))
    }

    pub fn run(&self, job: impl FnOnce(&mut Histories) + Send + 'static) {
        self.0.send(Box::new(job)).expect("a search thread has panicked");
    }
}
