// At full width, from any state: a square is exact, and a step of the multiplier is DigitBits steps of Horner's rule.
//
// No solver finishes the step for a free digit, so it is u z^(DigitBits - 1), which has the most to reduce. The other
// digits are proved only in a small field, by f4_product_proof.
module f4_step_proof
  import isolane_binary_pkg::*;
  import isolane_f4_pkg::*;
(
    input logic     clk_i,
    input element_t a_i
);
  localparam int Steps = (FieldBits + DigitBits - 1) / DigitBits;

  function automatic half_t times_z(half_t x);
    return x << 1 ^ (x[FieldBits-1] ? half_t'(ModulusTail) : '0);
  endfunction

  logic [1:0][DigitBits-1:0] digit;
  element_t product, squared, expected, expected_q, expected_square;
  logic busy, due_q = 1'b0, first_q = 1'b1;

  isolane_f4_multiplier u_multiplier (.clk_i, .rst_i(1'b0), .start_i(1'b0), .a_i, .b_i('0), .busy_o(busy), .product_o(product));
  isolane_f4_linear u_linear (.opcode_i(OpSquare), .take_b_i(1'b0), .a_i, .b_i('0), .result_o(squared));

  assign digit = {u_multiplier.b_q[1][Steps-1], u_multiplier.b_q[0][Steps-1]};

  always_comb begin
    {expected, expected_square} = {product, element_t'(0)};
    for (int k = DigitBits - 1; k >= 0; k--) begin
      expected = {times_z(expected[1]), times_z(expected[0])};
      if (digit[0][k]) expected ^= a_i;
      if (digit[1][k]) expected ^= {a_i[0] ^ a_i[1], a_i[1]};
    end
    for (int k = FieldBits - 1; k >= 0; k--) begin
      expected_square[0] = times_z(times_z(expected_square[0])) ^ half_t'(a_i[0][k] ^ a_i[1][k]);
      expected_square[1] = times_z(times_z(expected_square[1])) ^ half_t'(a_i[1][k]);
    end
  end

  always_ff @(posedge clk_i) {first_q, due_q, expected_q} <= {1'b0, first_q && busy, expected};

  always_comb begin
    if (first_q) assume (digit == {1'b1, (2 * DigitBits - 1)'(0)});
    assert (squared == expected_square);
    if (due_q) assert (product == expected_q);
    cover (due_q && product != '0);
  end
endmodule
