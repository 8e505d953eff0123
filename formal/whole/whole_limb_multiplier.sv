// The flex multiplier on three limbs of 6 bits: it is given a modulus, and then computes x y + y x.
module whole_limb_multiplier
  import isolane_limb_pkg::*;
  import whole_pkg::*;
#(
    parameter int FreeBits = 2
) (
    input  logic        clk_i, rst_i,
    input  logic [31:0] case_i,
    output logic        next_o, checked_o, wrong_o
);
  localparam int Width = 3 * LimbBits, Start = 3, ReadAt = 47;
  typedef logic [Width-1:0] element_t;

  setting_t   setting_i;
  beat_t      beat_i;
  element_t   p, x, y, inverse, result_q;
  limb_t      x_i[2], y_i[2], result_o;
  index_t     row, part;
  logic [5:0] clock_q;

  assign p = element_t'(spread(case_i >> 2 * FreeBits, FreeBits, Width - 2)) << 1 | 1'b1;
  assign x = element_t'(spread(case_i, FreeBits, Width - 1));
  assign y = element_t'(spread(case_i >> FreeBits, FreeBits, Width - 1));

  always_comb begin  // Newton's iteration for -1 / p
    inverse = -p;
    for (int k = 0; k < 3; k++) inverse *= element_t'(2) + p * inverse;
  end

  // The tables are filled a part at a time, while the product phase runs.
  assign {row, part} = {index_t'(clock_q % 9 / 3), index_t'(clock_q % 3)};
  assign setting_i = '{
      write: clock_q < 18, kind: clock_q < 9 ? TableModulus : TableInverse, row: row, part: 2'(part),
      data: (LimbBits / 3)'((clock_q < 9 ? p : inverse) >> clock_q % 9 * (LimbBits / 3))
  };
  assign x_i = '{limb_t'(x >> LimbBits * part), limb_t'(y >> LimbBits * part)};
  assign y_i = '{x_i[1], x_i[0]};

  isolane_column_scanner u_scanner (
      .clk_i, .rst_i, .top_i(4'd2), .start_i(clock_q == Start - 1), .two_terms_i(1'b1), .beat_o(beat_i), .overrun_o()
  );
  isolane_limb_multiplier u_mul (
      .*, .top_i(4'd2), .load_i(clock_q < Start), .load_row_i(part), .result_row_i(index_t'(clock_q - ReadAt))
  );

  always_ff @(posedge clk_i) begin
    clock_q  <= rst_i || next_o ? '0 : clock_q + 1'b1;
    result_q <= {result_o, result_q[Width-1:LimbBits]};
  end

  number_t   total;
  element_t  quotient;

  assign total    = 2 * number_t'(x) * number_t'(y);
  assign quotient = element_t'(total) * inverse;
  assign {next_o, checked_o} = {2{clock_q == ReadAt + 3}};
  assign wrong_o = checked_o && number_t'(result_q) << Width != total + number_t'(quotient) * number_t'(p);
endmodule
