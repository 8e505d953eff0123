// One pass of a schoolbook product: x * y on a grid of DSP tiles, a new one every clock.
//
// No carry crosses a segment: x * y = sum of segment_o[k] * 2^(k * Segment).
// The latency is InputStage + 1 + tree_stages(product_rows(XBits, TileX, TileY), RowsPerStage).
module isolane_digit_product #(
    parameter int XBits        = 36,  // a multiple of TileX
    parameter int YBits        = 72,
    parameter int TileX        = 18,
    parameter int TileY        = 18,
    parameter bit InputStage   = 1'b1,
    parameter int RowsPerStage = 2,
    parameter int Segment      = 36,
    localparam int Rows        = isolane_fp_pkg::product_rows(XBits, TileX, TileY),
    localparam int Segments    = isolane_fp_pkg::ceil_div(XBits + YBits, Segment),
    localparam int SumBits     = Segment + $clog2(Rows)
) (
    input  logic               clk_i,
    input  logic [XBits-1:0]   x_i,
    input  logic [YBits-1:0]   y_i,
    output logic [SumBits-1:0] segment_o[Segments]
);
  localparam int XTiles     = XBits / TileX;
  localparam int YTiles     = isolane_fp_pkg::ceil_div(YBits, TileY);
  localparam int Interleave = Rows / XTiles;
  localparam int TileBits   = TileX + TileY;

  logic [YTiles*TileY-1:0] y;
  logic [TileBits-1:0]     product[XTiles][YTiles];

  assign y = (YTiles * TileY)'(y_i);

  for (genvar i = 0; i < XTiles; i++) begin : g_x
    for (genvar j = 0; j < YTiles; j++) begin : g_y
      isolane_dsp_tile #(.XBits(TileX), .YBits(TileY), .InputStage(InputStage)) u_tile (
          .clk_i,
          .x_i      (x_i[i*TileX+:TileX]),
          .y_i      (y[j*TileY+:TileY]),
          .product_o(product[i][j])
      );
    end
  end

  // Row (i, r) holds the products of x tile i with y tiles r, r + Interleave, ..., which do not overlap.
  for (genvar k = 0; k < Segments; k++) begin : g_segment
    logic [Segment-1:0] slice[Rows];

    for (genvar row = 0; row < Rows; row++) begin : g_row
      localparam int I = row / Interleave;

      always_comb begin
        slice[row] = '0;
        for (int j = row % Interleave; j < YTiles; j += Interleave) begin
          automatic int offset = I * TileX + j * TileY - k * Segment;
          if (offset >= 0 && offset < Segment) slice[row] |= Segment'(product[I][j]) << offset;
          if (offset < 0 && offset > -TileBits) slice[row] |= Segment'(product[I][j] >> -offset);
        end
      end
    end

    isolane_sum_tree #(.Terms(Rows), .PerStage(RowsPerStage), .TermBits(Segment)) u_sum (
        .clk_i,
        .term_i(slice),
        .sum_o (segment_o[k])
    );
  end

`ifndef SYNTHESIS
  initial assert (XBits % TileX == 0) else $fatal(1, "XBits is no multiple of TileX: the top of x is left out");
`endif
endmodule
