// A value below 4p is called zero exactly if it is a multiple of p.
module zero_test_proof
  import isolane_engine_pkg::*;
(
    input logic                   clk_i,
    input logic [1:0]             quotient_i,
    input logic [Shape.width-1:0] remainder_i
);
  localparam logic [Shape.width-1:0] P = Shape.width'(Shape.modulus);
  logic zero_o, expected, known;

  isolane_fp_zero_test u_test (
      .clk_i, .value_i(remainder_i + (quotient_i[0] ? P : '0) + (quotient_i[1] ? P << 1 : '0)), .zero_o
  );
  history #(.Clocks(2)) u_history (.clk_i, .now_i(remainder_i == 0), .then_o(expected), .known_o(known));

  always_comb begin
    assume (remainder_i < P);
    if (known) assert (zero_o == expected);
    cover (known && zero_o);
  end
endmodule
