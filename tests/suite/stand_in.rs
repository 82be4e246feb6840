//! An engine that misbehaves on request. The tournament tests run this test binary as one.

use std::io::stdin;

/// The `-engine` options that start it.
pub fn engine(fault: &str, protocol: &str) -> Vec<String> {
    let program = format!("cmd={}", std::env::current_exe().unwrap().display());
    let words =
        ["--ignored", "--nocapture", "--quiet", "stand_in::misbehave", &format!("fault:{fault}")];
    let options = ["-engine".into(), program, "name=Faulty".into(), format!("proto={protocol}")];
    options.into_iter().chain(words.map(|word| format!("arg={word}"))).collect()
}

fn hang() -> ! {
    loop {
        std::thread::park();
    }
}

#[test]
#[ignore = "not a test: the tournament tests run it as an engine"]
fn misbehave() {
    let Some(fault) =
        std::env::args().find_map(|word| Some(word.strip_prefix("fault:")?.to_owned()))
    else {
        return;
    };
    eprintln!("{}", std::process::id());
    for line in stdin().lines().map_while(Result::ok) {
        match (line.split(' ').next().unwrap(), fault.as_str()) {
            ("uci", "stillborn") | ("go", "crash") => std::process::exit(3),
            ("uci", _) => println!("\nuciok"),
            ("isready", _) => println!("readyok"),
            ("protover", _) => println!("\nfeature ping=1 done=1"),
            ("ping", _) => println!("{}", line.replace("ping", "pong")),
            ("go", "illegal") => println!("bestmove a1a1}}\nmove a1a1}}"),
            ("go", "claim") => println!("1/2-1/2 {{I say so}}"),
            ("go", "resign") => println!("resign"),
            ("go", "flood") => loop {
                println!("info string {}", "x".repeat(1000));
            },
            ("go", "endless") => loop {
                print!("{}", "x".repeat(1000));
            },
            ("go", _) => hang(),
            _ => {}
        }
    }
    hang()
}
