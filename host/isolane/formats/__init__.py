"""The files that users bring: keys, signatures, test vectors and primes. Nothing here knows a scheme."""
