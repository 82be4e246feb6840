//! The rows of the table: which work is compared with which.

use std::path::Path;

use anyhow::Result;

use crate::counters;
use crate::engine::{Engine, ODDITIES};
use crate::positions::{classics, to_count, to_search};
use crate::timing::{self, Common, Side, Work};

const FAIRY: &str = "Fairy-Stockfish";
const SMALL_NETWORK: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/bindings/wasm/page/networks/euchess-small.network");
const LARGE_GAMES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/rules/builtin/large.ini");
const LICHESS_GAMES: [&str; 7] =
    ["crazyhouse", "atomic", "antichess", "3check", "kingofthehill", "horde", "racingkings"];

/// The nodes of one count, so many that the exchange of commands costs Circlet little beside it.
const LARGE: u64 = 20_000_000;
/// The same for games in which both sides count more slowly.
const SMALL: u64 = 5_000_000;
/// Stations has up to 200 first moves, whose lines take longer to print than three plies to count.
const HUGE: u64 = 200_000_000;

/// One side of a row, before it has positions.
struct Entrant<'a> {
    name: &'a str,
    game: &'a str,
    work: Work<'a>,
}

/// Another engine, set to a game.
struct Peer<'a> {
    name: &'a str,
    game: &'a str,
    engine: Engine,
}

impl<'a> Peer<'a> {
    fn new(name: &'a str, program: &Path, game: &'a str, file: Option<&str>) -> Result<Self> {
        let option = file.map(|file| ("VariantPath", file));
        Ok(Self { name, game, engine: Engine::start(program, game, option.as_slice())? })
    }
}

pub struct Table {
    /// Only the rows that have this in the name of their work are measured.
    pub filter: String,
    pub runs: u16,
}

impl Table {
    fn wants(&self, game: &str, work: &str) -> bool {
        format!("{game} {work}").contains(&self.filter)
    }

    /// A row of perft has the `sizes` of each side's counts, and a row of searches has none.
    fn row(&self, ours: Entrant<'_>, theirs: Entrant<'_>, sizes: Option<[u64; 2]>) -> Result<()> {
        if !self.wants(ours.game, ours.name) {
            return Ok(());
        }
        let common = match sizes {
            _ if ours.game != theirs.game => Common::Nothing,
            Some(_) => Common::Counts,
            None => Common::Positions,
        };
        let sample = |game: &str, side: usize| {
            sizes.map_or_else(|| to_search(game), |sizes| to_count(game, sizes[side]))
        };
        let own = sample(ours.game, 0)?;
        let other = if common == Common::Nothing { &sample(theirs.game, 1)? } else { &own };
        let name = format!("`{}` {}", ours.game, ours.name);
        let ours = Side { name: &name, positions: &own, work: ours.work };
        let theirs = Side { name: theirs.name, positions: other, work: theirs.work };
        timing::print_row(ours, theirs, common, sizes.map(|[_, theirs]| theirs), self.runs)
    }

    fn perft_beside(&self, game: &str, theirs: Entrant<'_>, sizes: [u64; 2]) -> Result<()> {
        let mut circlet = Engine::circlet(game, &[])?;
        let ours = Entrant { name: "perft", game, work: &mut |at| circlet.perft(at) };
        self.row(ours, theirs, Some(sizes))
    }

    fn perft(&self, game: &str, peer: &mut Peer<'_>, size: u64) -> Result<()> {
        let work = &mut |at: &_| peer.engine.perft(at);
        self.perft_beside(game, Entrant { name: peer.name, game: peer.game, work }, [size; 2])
    }

    fn plain_perft(&self, peer: &mut Peer<'_>, size: u64) -> Result<()> {
        let Peer { name, game, engine } = peer;
        let work = &mut |at: &_| counters::circlet(game, at, &["--threads=1", "--plain"]);
        let theirs = Entrant { name, game, work: &mut |at| engine.perft(at) };
        self.row(Entrant { name: "perft, `--plain`", game, work }, theirs, Some([size; 2]))
    }

    fn search(&self, game: &str, peer: &mut Peer<'_>) -> Result<()> {
        let mut circlet = Engine::circlet(game, &[])?;
        let work = &mut |at: &_| peer.engine.search(at);
        let ours = Entrant { name: "search", game, work: &mut |at| circlet.search(at) };
        self.row(ours, Entrant { name: peer.name, game: peer.game, work }, None)
    }

    fn perft_and_search(&self, game: &str, mut peer: Peer<'_>, size: u64) -> Result<()> {
        self.perft(game, &mut peer, size)?;
        self.search(game, &mut peer)
    }

    pub fn fairy_stockfish(&self, program: &Path, file: &str) -> Result<()> {
        let mut euchess = Peer::new(FAIRY, program, "euchess", Some(file))?;
        self.perft("euchess", &mut euchess, LARGE)?;
        self.plain_perft(&mut euchess, LARGE)?;
        self.search("euchess", &mut euchess)?;
        let mut small = Engine::circlet("euchess", &[("EvalFile", SMALL_NETWORK)])?;
        let (name, game) = ("search, 64 hidden units", "euchess");
        let ours = Entrant { name, game, work: &mut |at| small.search(at) };
        self.row(
            ours,
            Entrant { name: FAIRY, game, work: &mut |at| euchess.engine.search(at) },
            None,
        )?;
        let work = &mut |at: &_| euchess.engine.perft(at);
        let beside = Entrant { name: "its Euchess", game: "euchess", work };
        self.perft_beside("stations", beside, [HUGE, LARGE])?;
        self.perft("hoppers", &mut Peer::new(FAIRY, program, "hoppers", Some(ODDITIES))?, SMALL)
    }

    pub fn fairy_stockfish_all(&self, program: &Path) -> Result<()> {
        for game in ["crazyhouse", "atomic"] {
            self.search(game, &mut Peer::new(FAIRY, program, game, None)?)?;
        }
        for game in ["shogi", "xiangqi", "janggi", "makruk", "seirawan", "duck"] {
            self.perft_and_search(game, Peer::new(FAIRY, program, game, None)?, SMALL)?;
        }
        Ok(())
    }

    pub fn fairy_stockfish_x(&self, program: &Path) -> Result<()> {
        ["chess12x12", "sweet16"].into_iter().try_for_each(|game| {
            let peer = Peer::new("Fairy-Stockfish-X", program, game, Some(LARGE_GAMES))?;
            self.perft_and_search(game, peer, SMALL)
        })
    }

    pub fn stockfish(&self, program: &Path) -> Result<()> {
        let mut chess = Peer::new("Stockfish", program, "chess", None)?;
        self.perft("chess", &mut chess, LARGE)?;
        self.plain_perft(&mut chess, LARGE)?;
        self.perft("slippers-fide", &mut Peer { name: "its chess", ..chess }, LARGE)
    }

    pub fn ellxor(&self, program: &Path) -> Result<()> {
        let (name, work) = ("ellxor/perft", &mut |at: &_| counters::ellxor(program, at));
        self.perft_beside("chess", Entrant { name, game: "chess", work }, [LARGE; 2])?;
        if !self.wants("chess", "perft") {
            return Ok(());
        }
        let (mut circlet, positions) = (Engine::circlet("chess", &[])?, &classics());
        let name_of_work = "`chess` perft, the start and Kiwipete";
        let ours = Side { name: name_of_work, positions, work: &mut |at| circlet.perft(at) };
        timing::print_row(
            ours,
            Side { name, positions, work },
            Common::Counts,
            Some(LARGE),
            self.runs,
        )
    }

    pub fn shakmaty(&self, program: &Path) -> Result<()> {
        LICHESS_GAMES.into_iter().try_for_each(|game| {
            self.perft(game, &mut Peer::new("shakmaty", program, game, None)?, LARGE)
        })
    }

    /// The main games, and one with each of the costliest fairy rules.
    pub fn baseline(&self, program: &Path) -> Result<()> {
        let games = ["euchess", "sloppyslippers", "stations", "crazyhouse", "atomic", "shogi"];
        games.into_iter().try_for_each(|game| {
            self.perft_and_search(game, Peer::new("the baseline", program, game, None)?, LARGE)
        })
    }

    /// The rows that need no other program.
    pub fn alone(&self) -> Result<()> {
        let cozy = Entrant { name: "cozy-chess", game: "chess", work: &mut counters::cozy };
        self.perft_beside("chess", cozy, [LARGE; 2])?;

        let game = "euchess";
        let euchess = Peer { name: "Circlet's Euchess", game, engine: Engine::circlet(game, &[])? };
        self.perft_and_search("glinski", euchess, LARGE)?;

        let two = &mut |at: &_| counters::circlet(game, at, &["--threads=2"]);
        let one = &mut |at: &_| counters::circlet(game, at, &["--threads=1"]);
        let ours = Entrant { name: "perft, two threads", game, work: two };
        self.row(ours, Entrant { name: "one thread", game, work: one }, Some([LARGE; 2]))?;

        for (name, option, beside) in [
            ("search, two threads", ("Threads", "2"), "one thread"),
            ("search, handcrafted", ("Use NNUE", "false"), "the network"),
        ] {
            let mut changed = Engine::circlet(game, &[option])?;
            let mut usual = Engine::circlet(game, &[])?;
            let ours = Entrant { name, game, work: &mut |at| changed.search(at) };
            self.row(ours, Entrant { name: beside, game, work: &mut |at| usual.search(at) }, None)?;
        }
        Ok(())
    }
}
