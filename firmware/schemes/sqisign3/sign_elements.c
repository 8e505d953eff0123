// Secret elements and points, into the engine and out of it.
#include "signing.h"

#ifdef SIGNS
#include "runtime/memory.h"

void copy_point(uint32_t to, uint32_t from) {
    engine_run(ROUTINE(copy_point), POINTER(0, to) | POINTER(1, from));
}

void run_swapping(uint32_t routine, uint32_t pointers, uint32_t swap) {
    engine_ladder_start(&swap, 1, false);
    engine_command(COMMAND_RUN_LADDER, routine, pointers);
}

void select_point(uint32_t to, uint32_t if_even, uint32_t if_odd, uint32_t choice) {
    run_swapping(ROUTINE(select_point), POINTER(0, to) | POINTER(1, if_even) | POINTER(2, if_odd), choice);
}

uint32_t mask_if_below(const uint32_t *a, const uint32_t *b, unsigned words) {
    uint32_t borrow = 0;
    for (unsigned k = 0; k < words; k++) {
        const uint32_t difference = a[k] - b[k] - borrow;
        borrow = ((~a[k] & b[k]) | (~(a[k] ^ b[k]) & difference)) >> 31;
    }
    return mask_if_nonzero(borrow);
}

bool import_secret(uint32_t place, const uint8_t *encoded) {
    field_t halves[2];
    for (unsigned k = 0; k < 2; k++, encoded += SQISIGN_FIELD_BYTES) {
        for (unsigned word = SQISIGN_FIELD_BYTES / 4; word < FIELD_WORDS; word++) halves[k].words[word] = 0;
        memcpy(halves[k].words, encoded, SQISIGN_FIELD_BYTES);
        if (!mask_if_below(halves[k].words, field_modulus, FIELD_WORDS)) return false;
    }
    engine_import(place, &halves[0], &halves[1]);
    return true;
}

bool import_triple(const struct triple *to, const uint8_t *encoded) {
    for (unsigned k = 0; k < 3; k++, encoded += CURVE_BYTES) {
        if (!import_secret(to->at[k], encoded)) return false;
        engine_run(ROUTINE(affine_point), POINTER(0, to->at[k]));
    }
    return true;
}

void export_element(uint32_t place, field_t halves[2]) {
    engine_export(ROUTINE(export_real), place, &halves[0]);
    engine_export(ROUTINE(export_imaginary), place, &halves[1]);
}

void write_element(const field_t halves[2]) {
    for (unsigned k = 0; k < 2; k++) response_write(halves[k].words, SQISIGN_FIELD_BYTES);
}

static uint32_t with_prefix(uint32_t points, unsigned k) {
    return POINTER(0, points + k * POINT_REGISTERS) | POINTER(1, AT_PREFIXES + k * POINT_REGISTERS);
}

void make_affine(uint32_t points, unsigned count) {
    engine_run(ROUTINE(copy), POINTER(0, AT_DENOMINATORS) | POINTER(1, AT_ONE));
    for (unsigned k = 0; k < count; k++) engine_run(ROUTINE(affine_gather), with_prefix(points, k));
    engine_run(ROUTINE(affine_submit), 0);
    raise_to_quarter_power(AT_INVERSION, AT_INVERSION);
    engine_run(ROUTINE(affine_invert), 0);
    while (count--) engine_run(ROUTINE(affine_scatter), with_prefix(points, count));
}

void write_abscissas(uint32_t points, unsigned count) {
    make_affine(points, count);
    for (unsigned k = 0; k < count; k++) {
        field_t halves[2];
        export_element(points + k * POINT_REGISTERS, halves);
        write_element(halves);
    }
}
#endif
