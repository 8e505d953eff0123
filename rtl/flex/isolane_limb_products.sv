// A lane's F_p^2 products: an isolane_limb_multiplier for each half, and the timers that send each result out in
// its own tick.
//
// The operands are those of isolane_fp2_mul. Limb j is loaded 2j + 5 clocks after the instruction is issued.
module isolane_limb_products
  import isolane_fp_pkg::*;
  import isolane_engine_pkg::destination_t;
  import isolane_limb_pkg::*;
(
    input  logic         clk_i,
    input  logic         rst_i,
    input  setting_t     setting_i,
    /* verilator lint_off UNUSEDSIGNAL */
    input  sizes_t       sizes_i,
    /* verilator lint_on UNUSEDSIGNAL */
    input  product_e     load_i,
    input  index_t       row_i,
    input  destination_t destination_i,
    input  limb_t        a_i[2],
    input  limb_t        b_i[2],
    input  limb_t        sum_i[2],  // kp - b1, or for a square kp + a0 - a1; then a0 + a1
    output logic         valid_o,   // for limb j, 2j + 4 clocks into the result's tick
    output index_t       row_o,
    output destination_t destination_o,
    output limb_t        result_o[2],
    output logic         busy_o,
    output logic         overrun_o
);
  limb_t x[2][2], y[2][2];  // by half, then by term
  beat_t beat;
  logic  load, begins, square, doubled_carry_q, start_q, two_terms_q;

  assign load   = load_i != ProductNone;
  assign begins = load && row_i == 0;
  assign square = load_i == ProductSquare;
  assign busy_o = beat.phase != PhaseIdle;

  assign x[0] = '{square ? sum_i[1] : a_i[0], a_i[1]};
  assign y[0] = '{square ? sum_i[0] : b_i[0], sum_i[0]};
  assign x[1] = '{square ? {a_i[0][LimbBits-2:0], doubled_carry_q && !begins} : a_i[load_i==ProductPair], a_i[1]};
  assign y[1] = '{b_i[1], b_i[0]};

  always_ff @(posedge clk_i) begin
    if (load) doubled_carry_q <= a_i[0][LimbBits-1];
    start_q     <= begins && !rst_i;
    two_terms_q <= load_i == ProductMul;
  end

  isolane_column_scanner u_scanner (
      .clk_i, .rst_i, .top_i(sizes_i.top), .start_i(start_q), .two_terms_i(two_terms_q), .beat_o(beat), .overrun_o
  );

  for (genvar half = 0; half < 2; half++) begin : g_half
    isolane_limb_multiplier u_multiplier (
        .clk_i, .rst_i, .setting_i, .top_i(sizes_i.top), .load_i(load), .load_row_i(row_i),
        .x_i(x[half]), .y_i(y[half]), .beat_i(beat), .result_row_i(row_o), .result_o(result_o[half])
    );
  end

  // The next product may begin before this one's result is due, so two timers take turns.
  logic [8:0]   clocks_left_q[2];
  destination_t waiting_q[2];
  logic         turn_q, between_q;

  always_ff @(posedge clk_i) begin
    between_q <= valid_o && row_o != sizes_i.top;
    valid_o   <= between_q;
    if (between_q) row_o <= row_o + 1'b1;
    for (int k = 0; k < 2; k++) begin
      if (clocks_left_q[k] != 0) clocks_left_q[k] <= clocks_left_q[k] - 1'b1;
      if (clocks_left_q[k] == 2) {valid_o, row_o, destination_o} <= {1'b1, index_t'(0), waiting_q[k]};
    end
    if (begins) begin
      clocks_left_q[turn_q] <= load_i == ProductMul ? sizes_i.mul_delay : sizes_i.square_delay;
      waiting_q[turn_q]     <= destination_i;
      turn_q                <= !turn_q;
    end
    if (rst_i) {clocks_left_q[0], clocks_left_q[1], turn_q, between_q, valid_o} <= '0;
  end
endmodule
