// One pass of a product, as in isolane_digit_product, by Karatsuba's method in its subtractive form: six DSP tiles
// for each block of three limbs by three.
//
// With d_i = x_i y_i, the cross terms x_i y_j + x_j y_i are d_i + d_j - (x_i - x_j)(y_i - y_j). The bits of y above
// its last block take one plain tile per limb of x, and then rows of logic. The latency is KaratsubaClocks.
module isolane_karatsuba_product #(
    parameter int YBits    = 128,
    parameter int Limb     = 17,  // a tile takes Limb + 1 bits, signed or not
    localparam int Segment  = 3 * Limb,
    localparam int Segments = isolane_fp_pkg::ceil_div(Segment + YBits, Segment),
    localparam int SumBits  = Segment + $clog2(isolane_fp_pkg::KaratsubaRows)
) (
    input  logic               clk_i,
    input  logic [Segment-1:0] x_i,
    input  logic [YBits-1:0]   y_i,
    output logic [SumBits-1:0] segment_o[Segments]
);
  localparam int LogicRows    = isolane_engine_pkg::KaratsubaLogicRows;
  localparam int Blocks       = isolane_fp_pkg::ceil_div(YBits - Limb - 1 - LogicRows, Segment);
  localparam int TileAt       = Blocks * Segment;
  localparam int LogicAt      = TileAt + Limb + 1;
  localparam int Coefficients = 3 * Blocks + 3;
  localparam int Bits         = 2 * Limb + 2;  // of a coefficient, which is never negative; its terms may wrap
  localparam int RowBits      = (Segments + 3) * Segment;

  logic [Segment-1:0]           x_q;
  logic [LogicAt+LogicRows-1:0] y, y_q;
  logic [Bits-1:0]              diagonal[3*Blocks], crossed[Coefficients], top[3], coefficient_q[Coefficients];

  assign y = (LogicAt + LogicRows)'(y_i);

  always_ff @(posedge clk_i) {x_q, y_q} <= {x_i, y};

  // Limbs (0, 1), (0, 2) and (1, 2) of block b meet in coefficients 3b + 1, 3b + 2 and 3b + 3.
  for (genvar k = 0; k < 3; k++) begin : g_limb
    localparam int I = k / 2;
    localparam int J = k == 0 ? 1 : 2;
    logic [Limb:0]   x_gap_q;
    logic [2*Limb:0] top_product;

    always_ff @(posedge clk_i) x_gap_q <= {1'b0, x_i[I*Limb+:Limb]} - {1'b0, x_i[J*Limb+:Limb]};

    for (genvar b = 0; b < Blocks; b++) begin : g_block
      logic [Limb:0]     y_gap_q;
      logic [2*Limb-1:0] product;

      always_ff @(posedge clk_i) y_gap_q <= {1'b0, y[(3*b+J)*Limb+:Limb]} - {1'b0, y[(3*b+I)*Limb+:Limb]};

      isolane_dsp_tile #(.XBits(Limb), .YBits(Limb)) u_diagonal (
          .clk_i, .x_i(x_q[k*Limb+:Limb]), .y_i(y_q[(3*b+k)*Limb+:Limb]), .product_o(product)
      );
      isolane_dsp_tile #(.XBits(Limb + 1), .YBits(Limb + 1), .Signed(1'b1)) u_crossed (
          .clk_i, .x_i(x_gap_q), .y_i(y_gap_q), .product_o(crossed[3*b+k+1])
      );

      assign diagonal[3*b+k] = Bits'(product);
    end

    isolane_dsp_tile #(.XBits(Limb + 1), .YBits(Limb)) u_top (
        .clk_i, .x_i(y_q[TileAt+:Limb+1]), .y_i(x_q[k*Limb+:Limb]), .product_o(top_product)
    );

    assign top[k] = Bits'(top_product);
    assign crossed[k == 0 ? 0 : 3*Blocks+k] = '0;
  end

  function automatic logic [Bits-1:0] diagonal_at(int m);
    return m >= 0 && m < 3 * Blocks ? diagonal[m] : '0;
  endfunction

  // Coefficient k is the sum of diagonals k - 2 to k and one crossed product, whose y_j - y_i supplies the sign.
  for (genvar k = 0; k < Coefficients; k++) begin : g_coefficient
    logic [Bits-1:0] upper_q, lower_q;

    always_ff @(posedge clk_i) begin
      upper_q          <= (k < 3 * Blocks ? diagonal_at(k) : top[k%3]) + diagonal_at(k - 1);
      lower_q          <= diagonal_at(k - 2) + crossed[k];
      coefficient_q[k] <= upper_q + lower_q;
    end
  end

  logic [Segment-1:0]           logic_x_q;
  logic [LogicRows-1:0]         logic_y_q;
  logic [Segment+LogicRows-1:0] logic_rows[LogicRows], logic_sum;

  always_ff @(posedge clk_i) {logic_x_q, logic_y_q} <= {x_q, y_q[LogicAt+:LogicRows]};

  for (genvar k = 0; k < LogicRows; k++) begin : g_logic_row
    assign logic_rows[k] = (Segment + LogicRows)'(logic_x_q & {Segment{logic_y_q[k]}}) << k;
  end

  isolane_sum_tree #(.Terms(LogicRows), .PerStage(2), .TermBits(Segment + LogicRows),
                     .SumBits(Segment + LogicRows)) u_logic (
      .clk_i, .term_i(logic_rows), .sum_o(logic_sum)
  );

  /* verilator lint_off UNUSEDSIGNAL */  // the product ends below their top
  logic [RowBits-1:0] rows[isolane_fp_pkg::KaratsubaRows];
  /* verilator lint_on UNUSEDSIGNAL */

  always_comb begin
    rows = '{default: '0};
    for (int k = 0; k < Coefficients; k++) rows[k%3][k*Limb+:Bits] = coefficient_q[k];
    rows[3][LogicAt+:Segment+LogicRows] = logic_sum;
  end

  for (genvar k = 0; k < Segments; k++) begin : g_segment
    always_ff @(posedge clk_i) begin
      segment_o[k] <= SumBits'(rows[0][k*Segment+:Segment]) + SumBits'(rows[1][k*Segment+:Segment])
                    + SumBits'(rows[2][k*Segment+:Segment]) + SumBits'(rows[3][k*Segment+:Segment]);
    end
  end
endmodule
