//! `peer ROUNDS FILE`: verify each line of the file, "key,message,signature" in hex, so many times.
//! Prints for each line 1 or 0 (valid or not) and its fastest time in nanoseconds.

use std::hint::black_box;
use std::time::{Duration, Instant};

use sqisign_verify::{Error, Level1, PublicKey, Signature};

/// From bytes, with nothing prepared: the same job as a request to the device.
fn verify(key: &[u8], message: &[u8], signature: &[u8]) -> Result<(), Error> {
    PublicKey::<Level1>::from_bytes(key)?.verify(message, &Signature::<Level1>::from_bytes(signature)?)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().collect();
    let rounds: u32 = arguments[1].parse()?;
    let requests: Vec<Vec<Vec<u8>>> = std::fs::read_to_string(&arguments[2])?
        .lines()
        .map(|line| line.split(',').map(hex::decode).collect())
        .collect::<Result<_, _>>()?;

    let mut results = vec![(false, Duration::MAX); requests.len()];
    for _ in 0..rounds {
        for (request, (valid, fastest)) in requests.iter().zip(&mut results) {
            let start = Instant::now();
            *valid = black_box(verify(black_box(&request[0]), &request[1], &request[2])).is_ok();
            *fastest = start.elapsed().min(*fastest);
        }
    }
    for (valid, fastest) in results {
        println!("{} {}", u8::from(valid), fastest.as_nanos());
    }
    Ok(())
}
