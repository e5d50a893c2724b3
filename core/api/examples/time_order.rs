//! For `cargo xtask bench`: obeys, natively, the very order that the page sent its worker.
//! Reads it from standard input, and prints the milliseconds of each of N runs.

use std::io::Read;
use std::time::Instant;
use stepcheck_api::Server;
use stepcheck_protocol::wire;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let runs: u32 = std::env::args().nth(1).ok_or("usage: time_order N < ORDER")?.parse()?;
    let mut order = Vec::new();
    std::io::stdin().read_to_end(&mut order)?;
    let origin = Instant::now();
    let now = move || origin.elapsed().as_secs_f64() * 1000.0;
    let mut server = Server::new(now, |reply| drop(std::hint::black_box(wire::encode(&reply))));
    for _ in 0..runs {
        let began = now();
        server.obey(wire::decode(&order));
        while server.work() {}
        println!("{}", now() - began);
    }
    Ok(())
}
