// The limb split at full width, with the DSP products free: each tile gets its two limbs, each product lands whole at
// its own weight in one row, and each segment of the rows goes to its own sum_tree.
module tiles_proof #(
    parameter int XBits = 48, YBits = 64, TileX = 24, TileY = 17, InputStage = 1, RowsPerStage = 2, Segment = 24
) (
    input logic             clk_i,
    input logic [XBits-1:0] x_i,
    input logic [YBits-1:0] y_i
);
  localparam int XTiles = XBits / TileX, YTiles = isolane_fp_pkg::ceil_div(YBits, TileY);
  localparam int Rows = isolane_fp_pkg::product_rows(XBits, TileX, TileY), PerTile = Rows / XTiles;
  localparam int Segments = isolane_fp_pkg::ceil_div(XBits + YBits, Segment);
  typedef logic [XBits+YBits+Segment+TileY:0] wide_t;

  logic [XBits-1:0] x;
  logic [YBits-1:0] y;
  logic [Segment+$clog2(Rows)-1:0] segment_o[Segments];
  logic known;

  isolane_digit_product #(XBits, YBits, TileX, TileY, InputStage != 0, RowsPerStage, Segment) u_product (.*);
  history #(.Bits(XBits + YBits), .Clocks(InputStage)) u_history (
      .clk_i, .now_i({x_i, y_i}), .then_o({x, y}), .known_o(known)
  );

  for (genvar row = 0; row < Rows; row++) begin : g_row
    localparam int I = row / PerTile;
    wide_t weighted[YTiles], summed, expected;

    for (genvar j = 0; j < YTiles; j++) begin : g_tile
      // The top limb of y may be short, and its product then is too.
      localparam int Bits = TileX + (YBits - j * TileY < TileY ? YBits - j * TileY : TileY);
      logic [TileX+TileY-1:0] product;

      assign product     = u_product.g_x[I].g_y[j].u_tile.product_o;
      assign weighted[j] = j % PerTile == row % PerTile ? wide_t'(product) << (I * TileX + j * TileY) : '0;

      always_comb if (known) begin
        assume (product >> Bits == 0);
        assert (u_product.g_x[I].g_y[j].u_tile.x == TileX'(x >> I * TileX));
        assert (u_product.g_x[I].g_y[j].u_tile.y == TileY'(wide_t'(y) >> j * TileY));
      end
    end

    for (genvar k = 0; k < Segments; k++) begin : g_segment
      assign summed[k*Segment+:Segment] = u_product.g_segment[k].u_sum.term_i[row];
      always_comb assert (segment_o[k] == u_product.g_segment[k].u_sum.sum_o);
    end

    always_comb begin
      expected = '0;
      for (int j = 0; j < YTiles; j++) expected += weighted[j];
      if (known) assert (wide_t'(summed[Segments*Segment-1:0]) == expected);
    end
  end

  always_comb cover (known && g_row[0].expected[TileX]);
endmodule
