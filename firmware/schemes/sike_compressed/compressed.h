// Compressed SIKE and SIDH, which are broken and must not protect data.
//
// Compression takes a time that depends on the hints that it publishes, and on nothing else. A key that is received is
// public. No other branch or count depends on data; the digits of a key's matrix choose rows of the ROM.
#ifndef COMPRESSED_H
#define COMPRESSED_H

#include "lib/sidh/sidh.h"

#define FAULT_NO_BASIS 0xf010u // the hints have run out

// A number modulo a side's torsion: 2^e for side A and 3^e for side B.
typedef struct {
    uint32_t words[RESIDUE_WORDS];
} residue_t;

// For a basis of side A: the character of the curve's A, and a hint. Of side B: two candidates, then a bit for each.
typedef struct {
    uint8_t bytes[3];
} hints_t;

enum { A0, B0, A1, B1, MATRIX_ENTRIES };

// All of a key but its curve, which stays in the engine.
struct key {
    residue_t matrix[MATRIX_ENTRIES];
    hints_t hints;
};

static inline enum side other_side(enum side side) { return side == SIDE_A ? SIDE_B : SIDE_A; }
static inline uint32_t from_to(uint32_t source, uint32_t target) { return POINTER(0, source) | POINTER(1, target); }

static inline void fetch_row(uint32_t routine, unsigned row, uint32_t place) {
    engine_command(COMMAND_LADDER, 2 * row, 0);
    engine_command(COMMAND_RUN_LADDER, routine, POINTER(0, place));
}

// residues.c. Products are divided by a radix R, which is 1 on side A. A first factor need not be reduced.
void residue_read(residue_t *value, const uint8_t *bytes, size_t length);
void residue_keep_bits(residue_t *value, unsigned bits);
void residue_scale(residue_t *value, uint32_t factor, uint32_t addend); // as an integer
unsigned residue_remainder(enum side side, const residue_t *value);     // by 2 or 3
void residue_add(enum side side, residue_t *sum, const residue_t *addend);
void residue_negate(enum side side, residue_t *value);
void residue_multiply(enum side side, residue_t *product, const residue_t *first, const residue_t *second);
void residue_reduce(enum side side, residue_t *value);
void residue_times_radix(enum side side, residue_t *value);
void residue_reciprocal(enum side side, residue_t *reciprocal, const residue_t *unit); // R / unit

// roots.c
void raise_submitted(void);
uint32_t take_non_squares(void); // a bit for each of the four powers
void root_begin(void);           // only queues commands
void root_end(void);

// bases.c. Both work on the curve in AT_COEFFICIENT. A basis is begun, and ends in AT_SIDES.
bool find_hints(enum side order, uint32_t non_squares, hints_t *hints); // with the characters of a `key_submit`
void basis_begin(enum side order, hints_t hints);
void basis_end(enum side order);

// logarithms.c. Of the pairings of P with the first two sides, then those of Q.
void find_logarithms(enum side order, residue_t logarithms[4]);

// pairings.c
void pair_sides(enum side order);

// walks.c. Each chain starts at AT_KERNEL, and leaves its codomain.
enum chain_kind { KEY_CHAIN, SECRET_CHAIN, CHECK_CHAIN };
void run_ladder(const residue_t *scalar, unsigned bits); // from its start to AT_KERNEL
void make_secret_kernel(enum side side, const residue_t *scalar);
void walk_chain(enum side side, enum chain_kind kind);
unsigned walk_key_chain(enum side side, const residue_t *scalar); // keeps its last duals, and returns how many it lacks
void pull_back_sides(enum side side, const residue_t *scalar, unsigned lacking);

// keys.c. `compress` leaves out the matrix's determinant, and exports the curve and, if asked, the kernel's abscissa.
bool compress(enum side side, const residue_t *scalar, struct key *key, uint8_t *curve, uint8_t *kernel);
void receive_element(uint32_t place, const uint8_t encoded[SIDH_ELEMENT_BYTES]);
// On the curve that was received. It leaves the kernel in AT_KEPT, and its factor (times R) against P + [scalar]Q.
void shared_secret(enum side side, const residue_t *scalar, const struct key *key, residue_t *factor, uint8_t *j_invariant);

// encodings.c
unsigned write_public_key(enum side side, const residue_t *scalar, uint8_t key[SIDH_PUBLIC_KEY_BYTES], uint8_t *kernel);
unsigned agree(enum side side, const residue_t *scalar, const uint8_t key[SIDH_PUBLIC_KEY_BYTES], uint8_t *j_invariant);
unsigned write_ciphertext_key(const residue_t *scalar, uint8_t *ciphertext);
bool read_ciphertext_key(struct key *key, const uint8_t *ciphertext); // false if no honest sender could have made it

#endif
