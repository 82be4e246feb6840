//! UCI within a program, without a pipe or a thread.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use circlet::uci::{Interpreter, Reply, Work};
use circlet::{Host, Interruption};

/// It always has the same to say.
struct Constant(Option<Interruption>);

impl Host for Constant {
    fn now(&self) -> Duration {
        Duration::ZERO
    }

    fn interruption(&self) -> Option<Interruption> {
        self.0
    }

    fn file(&self, _: &str) -> Option<Vec<u8>> {
        None
    }
}

fn interpreter(interruption: Option<Interruption>) -> Interpreter {
    Interpreter::new(Arc::new(Constant(interruption)), |path| match path.to_str() {
        Some("bare.ini") => Ok(b"[bare:chess]\nstartFen = 4k3/8/8/8/8/8/4P3/4K3 w - - 0 1".into()),
        _ => Err(io::Error::other("it is not here")),
    })
}

fn replies(engine: &mut Interpreter, text: &str) -> Vec<Reply> {
    let mut replies = Vec::new();
    engine.execute(text, |reply| replies.push(reply));
    replies
}

fn line(text: &str) -> Reply {
    Reply::Line(text.into())
}

#[test]
fn a_move_is_held_back_for_as_long_as_the_protocol_asks() {
    let (mut engine, mate) = (interpreter(None), [line("bestmove h1h8")]);
    replies(&mut engine, "position fen k7/8/1K6/8/8/8/8/7R w - - 0 1");
    let finite = replies(&mut engine, "go depth 2");
    assert!(finite.starts_with(&[Reply::Begins(Work::Finite)]) && finite.ends_with(&mate));

    for (limit, work, idle, release) in [
        ("infinite", Work::Endless, "ponderhit\nisready", "stop"),
        ("infinite", Work::Endless, "isready", "ucinewgame"),
        ("ponder", Work::Pondering, "isready", "ponderhit"),
    ] {
        let held = replies(&mut engine, &format!("go {limit} depth 2"));
        assert!(held.starts_with(&[Reply::Begins(work)]) && !held.ends_with(&mate));
        assert_eq!(replies(&mut engine, idle), [line("readyok")]);
        assert_eq!(replies(&mut engine, release), mate);
        assert_eq!(replies(&mut engine, "stop"), []);
    }
}

#[test]
fn the_host_can_stop_a_search_and_a_count() {
    let mut engine = interpreter(Some(Interruption::Stop));
    let searched = replies(&mut engine, "go infinite\nstop");
    assert!(matches!(searched.last(), Some(Reply::Line(text)) if text.starts_with("bestmove ")));
    let stopped = line("info string perft was stopped before its end");
    assert_eq!(replies(&mut engine, "go perft 20"), [Reply::Begins(Work::Perft), stopped]);
}

#[test]
fn options_read_the_callers_files() {
    let mut engine = interpreter(None);
    let refusal = "info string option 'EvalFile' is not set: cannot read a.network: it is not here";
    assert_eq!(replies(&mut engine, "setoption name EvalFile value a.network"), [line(refusal)]);
    replies(&mut engine, "setoption name VariantPath value bare.ini\r\n\r\n");
    replies(&mut engine, "setoption name UCI_Variant value bare");
    let nodes = {
        let bare = crate::variant("chess").position("4k3/8/8/8/8/8/4P3/4K3 w - - 0 1").unwrap();
        line(&format!("Nodes searched: {}", bare.perft(5)))
    };
    assert_eq!(replies(&mut engine, "go perft 5").last(), Some(&nodes));
}
