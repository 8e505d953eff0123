// From the sides on the starting curve to their four pairings, in AT_LOGARITHMS.
#include "compressed.h"

// Takes `steps` bits, and as many rows from `row` on.
static void start_steps(const uint32_t *swaps, unsigned steps, unsigned row) {
    for (unsigned k = 0; 32 * k < steps; k++) engine_command(COMMAND_SCALAR, k, swaps ? swaps[k] : 0);
    engine_command(COMMAND_LADDER, 2 * row, steps - 1);
}

void pair_sides(enum side order) {
    const unsigned first_row = order == SIDE_A ? ROW_BASES_2 : ROW_BASES_3;
    for (unsigned k = 0; k < BASE_CONSTANTS; k++) fetch_row(ROUTINE(fetch), first_row + k, AT_BASE_CONSTANTS + 2 * k);
    engine_run(ROUTINE(pairing_submit), 0);
    root_begin();
    root_end();
    engine_run(ROUTINE(pairing_divide), 0);
    engine_run(ROUTINE(pairing_start), 0);
    if (order == SIDE_B) {
        start_steps(odd_pairing_swaps, ODD_PAIRING_STEPS, ROW_LADDER_3);
        engine_ladder_steps(ODD_PAIRING_STEPS, ROUTINE(odd_pairing_step), 0);
        engine_run(ROUTINE(odd_pairing_finish), 0);
        return;
    }
    // Only the top bit is set.
    run_with_swap(ROUTINE(even_pairing_first), 1);
    run_with_swap(ROUTINE(even_pairing_first), 0);
    start_steps(NULL, SIDH_TWO_POWER - 2, ROW_LADDER_2);
    engine_ladder_steps(SIDH_TWO_POWER - 3, ROUTINE(even_pairing_step), 0);
    engine_ladder_steps(1, ROUTINE(even_pairing_last), 0);
    engine_run(ROUTINE(even_pairing_finish), 0);
}
