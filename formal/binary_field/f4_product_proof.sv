// The multiplier and the linear unit against the schoolbook product, bit by bit, from any state. For a small field.
module f4_product_proof
  import isolane_binary_pkg::*;
  import isolane_f4_pkg::*;
(
    input logic     clk_i,
    input element_t any_a_i, any_b_i
);
  localparam int Steps = (FieldBits + DigitBits - 1) / DigitBits;

  function automatic half_t times(half_t x, half_t y);
    times = '0;
    for (int k = FieldBits - 1; k >= 0; k--) begin
      times = times << 1 ^ (times[FieldBits-1] ? half_t'(ModulusTail) : '0) ^ (y[k] ? x : '0);
    end
  endfunction

  function automatic element_t product_of(element_t x, element_t y);
    return {times(x[0], y[1]) ^ times(x[1], y[0]) ^ times(x[1], y[1]), times(x[0], y[0]) ^ times(x[1], y[1])};
  endfunction

  logic [7:0] age_q = '0;
  element_t a_q, b_q, product, squared, plus_u;
  logic busy;

  always_ff @(posedge clk_i) {age_q, a_q, b_q} <= {age_q + 1'b1, age_q == 0 ? {any_a_i, any_b_i} : {a_q, b_q}};

  isolane_f4_multiplier u_multiplier (
      .clk_i, .rst_i(1'b0), .start_i(age_q == 1), .a_i(a_q), .b_i(b_q), .busy_o(busy), .product_o(product)
  );
  isolane_f4_linear u_square (.opcode_i(OpSquare), .take_b_i(1'b0), .a_i(b_q), .b_i(a_q), .result_o(squared));
  isolane_f4_linear u_add_u (.opcode_i(OpAddU), .take_b_i(1'b0), .a_i(a_q), .b_i(b_q), .result_o(plus_u));

  always_comb begin
    if (age_q == 1) assert (squared == product_of(b_q, b_q) && plus_u == (a_q ^ product_of(b_q, {half_t'(1), half_t'(0)})));
    if (age_q >= 2) assert (busy == (age_q < 2 + Steps));
    if (age_q == 2 + Steps) assert (product == product_of(a_q, b_q));
    cover (age_q == 2 + Steps && product != '0);
  end
endmodule
