// Karatsuba's recombination at full width, with the DSP products free. It rests on the identity
//   x_i y_j + x_j y_i = x_i y_i + x_j y_j + (x_i - x_j)(y_j - y_i).
module karatsuba_proof
  import isolane_fp_pkg::*;
  import isolane_engine_pkg::*;
(
    input logic                   clk_i,
    input logic [Shape.digit-1:0] x_i,
    input logic [Shape.width-1:0] y_i
);
  localparam int Limb = Shape.tile_x, Segment = 3 * Limb, Bits = 2 * Limb + 2;
  localparam int LogicRows = isolane_engine_pkg::KaratsubaLogicRows;
  localparam int Segments = ceil_div(Segment + Shape.width, Segment);
  localparam int Blocks = ceil_div(Shape.width - Limb - 1 - LogicRows, Segment), Coefficients = 3 * Blocks + 3;
  localparam int LogicAt = Blocks * Segment + Limb + 1;
  typedef logic [Bits-1:0] coefficient_t;
  typedef logic [(Segments+3)*Segment-1:0] wide_t;

  logic [Segment+1:0] segment_o[Segments];
  logic [Segment-1:0] x;
  wide_t              y, rows[KaratsubaRows];
  coefficient_t       diagonal[Blocks][3], mixed[Blocks][3], top[3], columns[Coefficients];
  logic               known;

  isolane_karatsuba_product #(.YBits(Shape.width), .Limb(Limb)) u_product (.*);
  history #(.Bits(Segment + $bits(wide_t)), .Clocks(2)) u_operands (
      .clk_i, .now_i({x_i, wide_t'(y_i)}), .then_o({x, y}), .known_o(known)
  );

  function automatic logic [Limb:0] limb(wide_t value, int index);
    return {1'b0, value[index*Limb+:Limb]};
  endfunction

  for (genvar k = 0; k < 3; k++) begin : g_limb
    localparam int I = k == 2 ? 1 : 0, J = k == 0 ? 1 : 2;

    for (genvar b = 0; b < Blocks; b++) begin : g_block
      assign diagonal[b][k] = Bits'(u_product.g_limb[k].g_block[b].u_diagonal.product_o);
      assign mixed[b][k] = diagonal[b][I] + diagonal[b][J] + u_product.g_limb[k].g_block[b].u_crossed.product_o;

      always_comb if (known) begin
        assert (u_product.g_limb[k].g_block[b].u_diagonal.x == Limb'(limb(wide_t'(x), k)));
        assert (u_product.g_limb[k].g_block[b].u_diagonal.y == Limb'(limb(y, 3 * b + k)));
        assert (u_product.g_limb[k].g_block[b].u_crossed.x == limb(wide_t'(x), I) - limb(wide_t'(x), J));
        assert (u_product.g_limb[k].g_block[b].u_crossed.y == limb(y, 3 * b + J) - limb(y, 3 * b + I));
      end
    end

    assign top[k] = Bits'(u_product.g_limb[k].u_top.product_o);

    always_comb if (known) begin
      assert (u_product.g_limb[k].u_top.x == y[Blocks*Segment+:Limb+1]);
      assert (u_product.g_limb[k].u_top.y == Limb'(limb(wide_t'(x), k)));
    end
  end

  // The schoolbook's columns. None reaches 2^Bits, so equality modulo that is equality.
  always_comb begin
    columns = '{default: '0};
    for (int b = 0; b < Blocks; b++) begin
      for (int k = 0; k < 3; k++) begin
        columns[3*b+2*k] += diagonal[b][k];
        columns[3*b+k+1] += mixed[b][k];
      end
    end
    for (int k = 0; k < 3; k++) columns[3*Blocks+k] += top[k];

    rows = '{default: '0};
    for (int k = 0; k < Coefficients; k++) rows[k%3] += wide_t'(u_product.coefficient_q[k]) << k * Limb;
    rows[3] = wide_t'(u_product.u_logic.sum_o) << LogicAt;
    if (known) assert (y >> LogicAt + LogicRows == 0);
    for (int k = 0; k < LogicRows; k++) begin
      if (known) assert (u_product.u_logic.term_i[k] == (y[LogicAt+k] ? (Segment + LogicRows)'(x) << k : '0));
    end
  end

  for (genvar k = 0; k < Coefficients; k++) begin : g_column
    coefficient_t expected;
    logic         is_due;

    history #(.Bits(Bits), .Clocks(2)) u_column (.clk_i, .now_i(columns[k]), .then_o(expected), .known_o(is_due));
    always_comb if (is_due) assert (u_product.coefficient_q[k] == expected);
  end

  for (genvar k = 0; k < Segments; k++) begin : g_segment
    logic [Segment+3:0] total, expected_q;

    always_comb begin
      total = '0;
      for (int row = 0; row < KaratsubaRows; row++) total += (Segment + 4)'(rows[row][k*Segment+:Segment]);
      if (known) assert ((Segment + 4)'(segment_o[k]) == expected_q);
    end

    always_ff @(posedge clk_i) expected_q <= total;
  end

  always_comb cover (known && segment_o[1][Segment]);
endmodule
