//! `signer LEVEL SEED FILE`: do each line of the file, and print its nanoseconds of CPU time and its results in hex.
//! The seed is small and public: these keys are for tests and benchmarks alone.
//!
//! `keygen` gives a public and a secret key, `sign,KEY,MESSAGE` a signature, `verify,KEY,MESSAGE,SIGNATURE` 01 or 00.

use cpu_time::ProcessTime;
use rand::{rngs::StdRng, SeedableRng};
use sqisign_rs::{generate, Error, Level1, Level3, Level5, PublicKey, Signature, SigningKey, SigningLevel};

/// From bytes to bytes, with nothing prepared.
fn perform<L: SigningLevel>(job: &str, given: &[Vec<u8>], random: &mut StdRng) -> Result<Vec<Vec<u8>>, Error> {
    Ok(match job {
        "keygen" => {
            let (public, secret) = generate::<L>(random);
            vec![public.to_bytes().to_vec(), secret.to_bytes().to_vec()]
        }
        "sign" => vec![SigningKey::<L>::from_bytes(&given[0])?.sign(&given[1], random)?.to_bytes().to_vec()],
        _ => {
            let verify = || PublicKey::<L>::from_bytes(&given[0])?.verify(&given[1], &Signature::from_bytes(&given[2])?);
            vec![vec![u8::from(verify().is_ok())]]
        }
    })
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().collect();
    let perform = match arguments[1].as_str() {
        "1" => perform::<Level1>,
        "3" => perform::<Level3>,
        _ => perform::<Level5>,
    };
    let mut random = StdRng::seed_from_u64(arguments[2].parse()?);
    for line in std::fs::read_to_string(&arguments[3])?.lines() {
        let parts: Vec<&str> = line.split(',').collect();
        let given: Vec<Vec<u8>> = parts[1..].iter().map(hex::decode).collect::<Result<_, _>>()?;
        let start = ProcessTime::now();
        let results = perform(parts[0], &given, &mut random).map_err(|error| format!("{}: {error:?}", parts[0]))?;
        let nanoseconds = start.elapsed().as_nanos();
        println!("{nanoseconds},{}", results.iter().map(hex::encode).collect::<Vec<_>>().join(","));
    }
    Ok(())
}
