//! Long-lived search threads, each with its own histories.

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use super::Position;
use crate::search::{Event, Histories, Report, Role, STACK_BYTES, Task};

type Job = Box<dyn FnOnce(&mut Histories) + Send>;

/// A thread that runs jobs in order, and ends when this is dropped.
pub struct Worker(Sender<Job>);

impl Worker {
    pub fn spawn() -> io::Result<Self> {
        let (sender, jobs) = mpsc::channel::<Job>();
        thread::Builder::new().name("search".into()).stack_size(STACK_BYTES).spawn(move || {
            let mut histories = Histories::default();
            jobs.into_iter().for_each(|job| job(&mut histories));
        })?;
        Ok(Self(sender))
    }

    pub fn run(&self, job: impl FnOnce(&mut Histories) + Send + 'static) {
        self.0.send(Box::new(job)).expect("a search thread has panicked");
    }
}

/// The main thread's part. `helpers` disconnects when all the others have finished.
pub fn lead(
    position: &Position,
    task: &Task,
    histories: &mut Histories,
    helpers: &Receiver<Report>,
    mut listener: impl FnMut(Event),
) {
    let finish = |line: &mut Report| {
        task.tables.iter().for_each(|tables| position.finish_line(tables, &mut line.moves));
    };
    let mut relay = |mut event: Event| {
        if let Event::Line(line) = &mut event {
            finish(line);
        }
        listener(event);
    };
    let mut conclusion = position.inner().search(task, histories, Role::Main(&mut relay));
    conclusion.lines.iter_mut().for_each(finish);
    conclusion.reply = conclusion.reply.or_else(|| conclusion.lines.first()?.moves.get(1).copied());
    task.signals.wait_for_release(task.limits.infinite);
    task.signals.stop();
    let mut votes: Vec<Report> = helpers.iter().collect();
    conclusion.nodes = task.signals.add_nodes(0);
    // A search to a given depth answers with that depth.
    votes.retain(|_| task.limits.depth.is_none());
    if let Some(line) = conclusion.put_to_vote(&votes) {
        listener(Event::Line(line.clone()));
    }
    listener(Event::Finished(conclusion));
}
