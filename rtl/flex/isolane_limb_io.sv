// The I/O register of the flex engine: words to and from the bus, in turn from the lowest, and limbs for lane 0.
module isolane_limb_io
  import isolane_limb_pkg::*;
(
    input  logic        clk_i,
    input  logic        rst_i,
    input  logic [4:0]  top_word_i,
    input  logic        shift_i,
    input  logic [31:0] word_i,
    output logic [31:0] word_o,
    input  index_t      row_i,
    output limb_t       limb_o,  // a clock after its row
    input  logic        capture_i,
    input  index_t      captured_row_i,
    input  limb_t       captured_i
);
  localparam int Words = isolane_fp_pkg::ceil_div(isolane_engine_pkg::MostLimbs * LimbBits, 32);

  logic [32*Words-1:0] bits_q;
  logic [4:0]          index_q;
  limb_t               limbs[isolane_engine_pkg::MostLimbs];

  assign word_o = bits_q[32*index_q+:32];

  always_comb for (int row = 0; row < isolane_engine_pkg::MostLimbs; row++) limbs[row] = bits_q[row*LimbBits+:LimbBits];

  always_ff @(posedge clk_i) begin
    limb_o <= limbs[row_i];
    for (int k = 0; k < Words; k++) if (shift_i && index_q == 5'(k)) bits_q[32*k+:32] <= word_i;
    if (capture_i && captured_row_i == 0) bits_q <= '0;
    for (int row = 0; row < isolane_engine_pkg::MostLimbs; row++) begin
      if (capture_i && captured_row_i == index_t'(row)) bits_q[row*LimbBits+:LimbBits] <= captured_i;
    end
    if (shift_i) index_q <= index_q == top_word_i ? '0 : index_q + 1'b1;
    if (rst_i || capture_i) index_q <= '0;
  end
endmodule
