"""The faults that mutants.py plants, each with the proof or the tests that must catch it."""

from typing import NamedTuple


class Fault(NamedTuple):
    description: str
    path: str
    old: str  # its first occurrence is replaced
    new: str
    check: str  # what pytest runs


def proof(name, machine="artix7-sqisign3-1"):
    return f"formal/test_formal.py::test_job[{name}-{machine}]"


def of(unit, path, check, **faults):
    return [Fault(f"{unit}, {name.replace('_', ' ')}", path, old, new, check) for name, (old, new) in faults.items()]


ECP5, SMALL, FLEX = (f"{build}-sqisign3-1" for build in ("ecp5", "small", "flex"))
RULES = "host/tests/test_firmware_rules.py::"
SUMS, SQISIGN3 = "host/tests/test_known_sums.py::", "firmware/schemes/sqisign3/"
MICROCODE = "formal/test_microcode.py::test_no_hazard_and_no_value_out_of_range[artix7-sqisign3-1]"
SIKE, MUL, VENDOR = "artix7-sike-p434", "rtl/fp_mul/isolane_", "sim/test_vendor_cells.py::"
ENGINE, TWODIM = "rtl/isogeny_engine/", "host/isolane/microcode/twodim/"
KOBLITZ, BINARY = "small-koblitz-163", "rtl/binary_field/isolane_"

FAULTS = [
    *of(
        "verdict",
        "rtl/bus/isolane_check_control.sv",
        proof("verdict"),
        without_the_lock=("trusted_i && (start_i", "(start_i"),
        after_the_hosts_frames=("open_o && (used_by_host_q || host_frame_i)", "open_o && used_by_host_q"),
        for_a_packets_tail=(": !in_packet_q)", ": 1'b1)"),
        before_the_last_frame=("ends_i && closed_i", "ends_i"),
    ),
    *of("key slot", "rtl/bus/isolane_key_slot.sv", proof("verdict"), written_when_locked=(" && !locked_o", "")),
    *of("framer", "rtl/bus/isolane_check_framer.sv", proof("verdict"), short_key=("- 16'd1 ||", "- 16'd5 ||")),
    *of(
        "mailbox",
        "rtl/link/isolane_request_ring.sv",
        proof("request_ring"),
        no_sweep_after_a_check=("{read_q ^ 3'b100, 13'd0}", "{read_q, 13'd0}"),
    ),
    *of(
        "wide adder",
        "rtl/fp_mul/isolane_wide_adder.sv",
        proof("adder", ECP5),
        no_carry_through_a_chunk=(" | (propagates[k-1] & carry[k-1])", ""),
    ),
    *of(
        "modular adder",
        "rtl/fp_mul/isolane_fp_add.sv",
        proof("adder", ECP5),
        dropped_carry=("(offset_q & (a_i | b_i))", "(offset_q & a_i)"),
    ),
    *of("wide adder", MUL + "wide_adder.sv", proof("adder"), wrong_carries=("rippled ^ propagates", "rippled")),
    *of("modular adder", "rtl/fp_mul/isolane_fp_add.sv", proof("sums"), wrong_offset=("P << 3", "P << 2")),
    *of(
        "final correction",
        "rtl/fp_mul/isolane_fp2_alu.sv",
        proof("sums"),
        wrong_sign_bit=("[half][Width-1]", "[half][Width-2]"),
    ),
    *of(
        "conditional swap",
        "rtl/ladder/isolane_ladder_select.sv",
        proof("sums"),
        both_operands=("{2{!swap_i}}", "{1'b0, !swap_i}"),
    ),
    *of(
        "zero test",
        "rtl/fp_mul/isolane_fp_zero_test.sv",
        proof("zero_test"),
        misses_3p=("Multiples = 4", "Multiples = 3"),
        ignores_a_chunk=("&chunk_equal_q", "&chunk_equal_q[Chunks-2:0]"),
    ),
    *of(
        "tiles",
        "rtl/fp_mul/isolane_digit_product.sv",
        proof("tiles", SIKE),
        lost_top_bit=("offset > -TileBits", "offset > 9 - TileBits"),
    ),
    *of(
        "sum tree",
        "rtl/fp_mul/isolane_sum_tree.sv",
        proof("sum_tree", FLEX),
        dropped_carry=("TermBits + $clog2(PerStage ** stage)", "TermBits + $clog2(PerStage ** stage) - (stage > 0)"),
    ),
    *of(
        "Karatsuba's operands",
        MUL + "karatsuba_split.sv",
        proof("split"),
        wrong_sign=("Middle == MiddleHighLessLow ? Parts : 0", "0"),
    ),
    *of(
        "cascade leaf",
        MUL + "cascade_leaf.sv",
        proof("cascade_leaf"),
        lost_top_bits=("end_of(Terms - 1) :", "end_of(Terms - 1) - 1 :"),
    ),
    *of(
        "adder tree",
        MUL + "adder_tree.sv",
        proof("cascade_leaf"),
        dropped_carry=("smaller(level, $clog2(Terms))", "smaller(level, 2)"),
    ),
    *of(
        "limb leaf",
        MUL + "limb_leaf.sv",
        proof("limb_leaf", ECP5),
        unsigned_product=("SumBits'(signed'(product))", "SumBits'(product)"),
    ),
    *of(
        "Karatsuba's sums",
        MUL + "karatsuba_join.sv",
        proof("join", ECP5),
        lost_sign=("OfSums && value[Bits],", "1'b0,"),
    ),
    *of(
        "Karatsuba in three passes",
        MUL + "karatsuba_accumulator.sv",
        proof("join", SMALL),
        goes_below_zero=("{2'b01, Bits'(0)}", "'0"),
    ),
    *of(
        "fold",
        MUL + "full_fold.sv",
        proof("fold"),
        dropped_carry=("(earlier & (scaled | shifted))", "(earlier & scaled)"),
        wrong_constant=("3 * P - 2 * Bias", "3 * P - Bias"),
    ),
    *of(
        "last reduction",
        MUL + "full_resolve.sv",
        proof("resolve"),
        dropped_guard_bits=("TopBits'(sum_rows[2*k/Rows]", "TopBits'(sum_rows[0]"),
    ),
    *of(
        "full-width F_p² multiplier",
        MUL + "fp2_full_mul.sv",
        proof("beats"),
        fused_square_is_not_doubled=("sum_i[1] << 1", "sum_i[1]"),
    ),
    *of(
        "full-width F_p² multiplier",
        MUL + "fp2_full_mul.sv",
        proof("beats-any_order", SMALL),
        keeps_its_pass=("step || started != ProductNone ? '0", "step ? '0"),
    ),
    *of(
        "product's bias",
        MUL + "fp_pkg.sv",
        "formal/test_formal.py::test_every_case_in_simulation[cascades]",
        middle_counts_once=("3 * bias <<", "bias <<"),
    ),
    *of(
        "modular adder",
        MUL + "fp_add.sv",
        "sim/test_fp2_alu.py::test_fp2_alu[small:sqisign3-1]",
        restores_one_too_few=(".late_carry_i(cancel_q[1])", ".late_carry_i(1'b0)"),
    ),
    *of(
        "cascade",
        "rtl/vendor/xc7/isolane_dsp_cascade.sv",
        VENDOR + "test_wrappers_behave_as_their_twins[xc7]",
        no_shift=("3'b101", "3'b001"),
    ),
    *of(
        "cascade",
        "rtl/vendor/xc7/isolane_dsp_cascade.sv",
        VENDOR + "test_synthesis_leaves_the_registers_of_a_cascade_where_they_are",
        register_may_move=("(* keep *) ", ""),
    ),
    *of(
        "wide cofactor",
        "rtl/fp_mul/isolane_mont_reducer.sv",
        proof("whole-fp_mul_wide_cofactor", SIKE),
        dropped_carry=("carry_out_q[Loop-1];", "carry_out_q[Loop-1] & ~CarryBits'(1);"),
    ),
    *of(
        "F_p² multiplier",
        "rtl/fp_mul/isolane_fp2_mul.sv",
        proof("operands", SIKE),
        square_loses_a_bit=("x0_below_q <= x0_q[Digit-1]", "x0_below_q <= 1'b0"),
        swapped_factors=("second_term_q ? b0_q : ~not_b1_q", "second_term_q ? ~not_b1_q : b0_q"),
    ),
    *of(
        "flex adder",
        "rtl/flex/isolane_limb_adder.sv",
        proof("limb_adder", FLEX),
        dropped_carry=("carry_q <= carry_out", "carry_q <= carry_out & 2'd1"),
    ),
    *of(
        "flex scanner",
        "rtl/flex/isolane_column_scanner.sv",
        proof("column_scanner", FLEX),
        skipped_limb=("y_q == 0 ||", "y_q <= 1 ||"),
    ),
    *of(
        "flex multiplier",
        "rtl/flex/isolane_limb_multiplier.sv",
        proof("whole-limb_multiplier", "flex-tiny"),
        dropped_carry=("high_q + (low_q >> LimbBits)", "high_q"),
    ),
    *of(
        "command queue",
        ENGINE + "isolane_command_queue.sv",
        proof("command_queue"),
        overwrites_when_full=("Depth - 4", "Depth - 1"),
        repeats=("valid_o ? !take_i", "valid_o ? !take_i || staged_valid_q"),
    ),
    *of(
        "write schedule",
        ENGINE + "isolane_write_schedule.sv",
        proof("write_schedule"),
        a_stage_early=("enter[SquareLatency-1]", "enter[SquareLatency-2]"),
        fused_square_early=("enter[FusedLatency-1]", "enter[FusedLatency-2]"),
    ),
    *of(
        "register file",
        ENGINE + "isolane_register_file.sv",
        proof("register_file"),
        swapped_lane=("data = result_i[lane]", "data = result_i[Lanes-1-lane]"),
        no_forwarding=("age_q[0] ? written_q : stored_q", "stored_q"),
    ),
    *of(
        "engine control",
        ENGINE + "isolane_engine_control.sv",
        proof("engine_control"),
        forgets_an_error=("(clear_errors ? '0 : errors_q) | raised", "raised"),
    ),
    *of(
        "ladder",
        "rtl/ladder/isolane_ladder_control.sv",
        proof("secret_independence"),
        time_depends_on_a_bit=("step_i && steps_left_q != 0", "step_i && steps_left_q != 0 && !bit_q"),
    ),
    *of(
        "ladder",
        "rtl/ladder/isolane_ladder_control.sv",
        "sim/test_ladder_control.py",
        forgets_the_swap=("bit_q ^ previous_q", "bit_q"),
    ),
    *of(
        "mailbox",
        "rtl/link/isolane_request_ring.sv",
        proof("request_ring"),
        no_wipe_after_reset=("{2{3'b100}}", "{2{3'b000}}"),
    ),
    *of(
        "mailbox",
        "rtl/link/isolane_response_queue.sv",
        proof("response_queue"),
        no_wipe=("store_q || dirty) words_q", "store_q) words_q"),
    ),
    *of(
        "mailbox",
        "rtl/link/isolane_request_ring.sv",
        "sim/test_request_ring.py",
        ignores_the_crc=("crc == CrcResidue && ", ""),
    ),
    *of(
        "AXI4-Lite port",
        "rtl/bus/isolane_axil_bridge.sv",
        proof("axil_bridge"),
        drops_a_response=("if (s_axil_bready) s_axil_bvalid", "s_axil_bvalid"),
    ),
    *of(
        "synchroniser",
        "rtl/common/isolane_synchroniser.sv",
        proof("synchroniser"),
        a_stage_early=("sync_o = stage_q[1]", "sync_o = stage_q[0]"),
    ),
    *of(
        "Keccak",
        "rtl/keccak/isolane_keccak_f1600.sv",
        "sim/test_shake256.py::test_shake256[1]",
        wrong_padding_of_a_rehash=("33'h1f", "33'h06"),
        theta_forgets_the_middle=("second_step_q ? middle_parity_q[x] :", "1'b0 ? middle_parity_q[x] :"),
    ),
    *of(
        "Keccak",
        "rtl/keccak/isolane_block_buffer.sv",
        "sim/test_shake256.py::test_shake256[1]",
        an_ending_overwrites_the_kept_block=("(restore_i || !keep_i)", "1'b1"),
    ),
    *of(
        "soft core",
        "rtl/soc/direct/isolane_load_store.sv",
        "sim/test_soft_core.py::test_a_load_sees_the_store_before_it",
        a_load_overtakes_a_store=(" || (memory_valid_i && store_q && to_ram))", ")"),
    ),
    *of(
        "runtime",
        "firmware/runtime/shake.c",
        "sim/test_soft_core.py::test_copies_comparisons_and_hashes_at_every_alignment",
        drops_the_rest_of_a_word=("spare_bytes = left;", "spare_bytes = 0;"),
    ),
    *of(
        "compiler",
        "host/isolane/compiler/timing.py",
        MICROCODE,
        reads_a_clock_early=("(-1 if self.datapath", "(-2 if self.datapath"),
    ),
    *of(
        "compiler", "host/isolane/compiler/assemble.py", MICROCODE, frees_a_register_early=("clock + 2)", "clock - 2)")
    ),
    *of(
        "compiler",
        "host/isolane/compiler/trace.py",
        MICROCODE,
        offset_too_small=("self.bound <= offset:", "self.bound <= offset + 1:"),
    ),
    *of(
        "firmware",
        "firmware/runtime/handling.h",
        RULES + "test_a_halted_engine_gives_no_verdict",
        ignores_errors=("errors = engine_errors(),", "errors = 0 & engine_errors(),"),
    ),
    *of(
        "firmware",
        "firmware/runtime/handling.h",
        RULES + "test_a_flag_that_the_handler_never_reads_rejects",
        ignores_unread_flags=("lowest_flag(unread)", "lowest_flag(unread & 0)"),
    ),
    *of(
        "firmware",
        SQISIGN3 + "hash.c",
        RULES + "test_the_parser_and_the_hash",
        compares_one_byte=("challenge, sizeof digest) == 0", "challenge, 0) == 0"),
    ),
    *of(
        "firmware",
        SQISIGN3 + "verify.c",
        RULES + "test_the_parser_and_the_hash",
        no_matrix_rules=("own_rule = check_matrix(matrix)", "own_rule = 0 * check_matrix(matrix)"),
    ),
    *of(
        "firmware",
        SQISIGN3 + "canonical.c",
        RULES + "test_the_largest_coefficient_is_chosen",
        trusts_the_leading_bits=("best > second + 1 ?", "best >= second ?"),
    ),
    *of(
        "firmware",
        SQISIGN3 + "bases.c",
        SUMS + "test_special_curves",
        ignores_a_real_part_of_zero=("flags & by_imaginary_part ?", "flags & FLAG(FLAG_NORM_NON_SQUARE) ?"),
    ),
    *of(
        "firmware",
        "firmware/schemes/sqisign2/bases.c",
        SUMS + "test_special_curves_of_version_2",
        trusts_a_neutral_sum=("return !engine_answers_yes();", "return !engine_answers_yes() || true;"),
    ),
    *of(
        "firmware",
        SQISIGN3 + "group_requests.c",
        "host/tests/test_groups.py::test_a_batch_is_quick_whatever_its_verdicts",
        ignores_a_groups_hashes=("? 0 : RULE_HASH", "? 0 : 0 * RULE_HASH"),
    ),
    *of(
        "firmware",
        SQISIGN3 + "group.c",
        RULES + "test_a_flag_rejects_its_own_lane_of_a_group_that_would_pass",
        blames_the_first_lane=("if (flags[lane] &&", "if (flags[0] &&"),
    ),
    *of(
        "engine control",
        ENGINE + "isolane_engine_control.sv",
        "sim/test_isogeny_engine.py::test_isogeny_engine[artix7]",
        clears_a_resting_lanes_flags=("clear_flags && next_working[k]", "clear_flags"),
    ),
    *of(
        "firmware",
        "firmware/runtime/request.c",
        "sim/test_wipe.py::test_any_request_outside_a_session_wipes_first",
        keeps_a_session_open=("if (in_session && secrecy", "if (in_session && !handler && secrecy"),
    ),
    *of(
        "microcode",
        TWODIM + "surfaces.py",
        RULES + "test_each_coordinate_that_a_step_needs",
        no_isotropy_rule=(".flag_if_nonzero(Rule.STEP_KERNEL)", ""),
        no_zero_rule=("inverse[3].flag_if_zero(Rule.STEP_ZERO)", "pass"),
    ),
    *of(
        "microcode",
        TWODIM + "surfaces.py",
        RULES + "test_the_splitting",
        no_product_rule=(".flag_if_nonzero(Rule.NOT_A_PRODUCT)", ""),
    ),
    *of(
        "microcode",
        TWODIM + "gluing.py",
        RULES + "test_the_gluings_codomain",
        no_gluing_rule=(".flag_if_nonzero(Rule.GLUING_KERNEL)", ""),
    ),
    *of(
        "binary multiplier",
        BINARY + "f4_multiplier.sv",
        proof("f4_product", "small-koblitz-tiny"),
        no_middle_term=("addend[1] = low ^ ", "addend[1] = "),
        a_step_too_few=("steps_q[0];", "steps_q[1];"),
    ),
    *of(
        "binary square",
        BINARY + "f4_linear.sv",
        proof("f4_step", KOBLITZ),
        one_fold=("fold(fold(spread))", "fold(spread)"),
    ),
    *of("binary recoder", BINARY + "tau_recoder.sv", proof("tau_round", KOBLITZ), no_sign=(">>> 3", ">> 3")),
    *of(
        "binary unit",
        BINARY + "binary_unit.sv",
        proof("binary_timing", KOBLITZ),
        skips_products_by_zero=("read && word.opcode == OpMul", "read && word.opcode == OpMul && b != '0"),
    ),
    *of(
        "binary unit's microcode",
        "host/isolane/schemes/koblitz/microcode.py",
        "host/tests/test_koblitz.py::test_the_rtl_equals_the_model_with_one_trace_for_all_scalars[small-88]",
        no_last_doubling=("Instruction(Op.TEST_ZERO, a=Z)", "Instruction(Op.TEST_ZERO, a=ONE)"),
    ),
    *of(
        "binary unit's microcode",
        "host/isolane/schemes/koblitz/microcode.py",
        "host/tests/test_koblitz.py::test_nothing_is_left_after_a_wipe_or_an_operation[None]",
        digits_not_wiped=("mul(ZERO, ZERO, ZERO), Instruction(Op.RECODE), ", "mul(ZERO, ZERO, ZERO), "),
    ),
]
