//! Criterion benchmarks of perft, search and table building: `cargo bench --bench engine`.

use std::hint::black_box;

use circlet::{Engine, Game, Limits, Variant};
use criterion::{Criterion, Throughput};

const GAMES: [(&str, u32); 4] =
    [("euchess", 4), ("sloppyslippers", 5), ("chess", 5), ("stations", 3)];
const SEARCH_NODES: u64 = 50_000;

fn variant(name: &str) -> Variant {
    Variant::built_in(name).expect("the game is built in")
}

fn perft(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("perft");
    for (name, depth) in GAMES {
        let start = variant(name).start();
        group.throughput(Throughput::Elements(start.perft(depth)));
        group.bench_function(name, |bencher| bencher.iter(|| black_box(&start).perft(depth)));
    }
}

fn search(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("search");
    group.throughput(Throughput::Elements(SEARCH_NODES));
    let mut limits = Limits::default();
    limits.nodes = Some(SEARCH_NODES);
    for (name, _) in GAMES {
        let (game, mut engine) = (Game::new(variant(name).start()), Engine::new());
        group.bench_function(name, |bencher| {
            bencher.iter(|| {
                engine.clear();
                engine.search(&game, limits.clone())
            });
        });
    }
}

fn tables(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("tables");
    for (name, _) in GAMES {
        group.bench_function(name, |bencher| bencher.iter(|| variant(black_box(name))));
    }
}

fn main() {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    for benchmark in [perft, search, tables] {
        benchmark(&mut criterion);
    }
    criterion.final_summary();
}
