// Montgomery multiplier for any odd modulus: (x0 y0 + x1 y1 + Q p) / R, in the order of isolane_column_scanner.
//
// The result is below (x0 y0 + x1 y1) / R + p, and the caller keeps that below R. The limb that a column yields can
// be read seven clocks after the column's last beat. Operands are free again once the Product phase is over.
module isolane_limb_multiplier
  import isolane_limb_pkg::*;
(
    input  logic     clk_i,
    input  logic     rst_i,
    input  setting_t setting_i,
    input  index_t   top_i,
    input  logic     load_i,
    input  index_t   load_row_i,
    input  limb_t    x_i[2],  // by term
    input  limb_t    y_i[2],
    input  beat_t    beat_i,
    input  index_t   result_row_i,
    output limb_t    result_o  // combinational
);
  localparam int Tile    = isolane_engine_pkg::TileBits;
  localparam int Rows    = isolane_fp_pkg::product_rows(LimbBits, Tile, Tile);
  localparam int Guard   = $clog2(Rows) + IndexBits + 2;  // a column has at most 2^(IndexBits + 1) products
  localparam int PerStage = Rows > 4 ? (Rows + 2) / 3 : 2;  // two stages, for up to 12 rows

  limb_t x[2], y[2], t, quotient, modulus, inverse, x_q, y_q, t_q;
  /* verilator lint_off UNUSEDSIGNAL */  // the operands' rows have done their work by then
  beat_t summing_next, summing, summed;
  /* verilator lint_on UNUSEDSIGNAL */
  logic [LimbBits+$clog2(Rows)-1:0] product[2];
  logic [LimbBits+Guard-1:0]        low_q, high_q;

  for (genvar term = 0; term < 2; term++) begin : g_term
    isolane_limb_memory u_x (
        .clk_i, .write_i(load_i), .write_row_i(load_row_i), .data_i(x_i[term]), .row_i(beat_i.x), .data_o(x[term])
    );
    isolane_limb_memory u_y (
        .clk_i, .write_i(load_i), .write_row_i(load_row_i), .data_i(y_i[term]), .row_i(beat_i.y), .data_o(y[term])
    );
  end

  isolane_limb_table #(.Kind(TableModulus)) u_modulus (.clk_i, .setting_i, .row_i(beat_i.y), .limb_o(modulus));
  isolane_limb_table #(.Kind(TableInverse)) u_inverse (.clk_i, .setting_i, .row_i(beat_i.y), .limb_o(inverse));

  always_ff @(posedge clk_i) begin
    case (beat_i.phase)
      PhaseQuotient: {x_q, y_q} <= {t, inverse};
      PhaseReduce:   {x_q, y_q} <= {quotient, modulus};
      default:       {x_q, y_q} <= {x[beat_i.term], y[beat_i.term]};
    endcase
    if (beat_i.empty) {x_q, y_q} <= '0;
  end

  isolane_digit_product #(
      .XBits(LimbBits), .YBits(LimbBits), .TileX(Tile), .TileY(Tile), .RowsPerStage(PerStage), .Segment(LimbBits)
  ) u_product (.clk_i, .x_i(x_q), .y_i(y_q), .segment_o(product));

  // Five clocks to `summing`: the operands' registers, two in the tiles and two in the sum tree.
  isolane_delay_line #(.Width($bits(beat_t)), .Clocks(4)) u_beat (.clk_i, .rst_i, .data_i(beat_i),
                                                                  .data_o(summing_next));

  // A column starts from the previous one's carry and, while reducing, from its limb of T.
  always_ff @(posedge clk_i) begin
    {summed, summing} <= rst_i ? '0 : {summing, summing_next};
    t_q    <= summing_next.phase == PhaseReduce && summing_next.first ? t : '0;
    high_q <= (summing.first ? '0 : high_q) + $bits(high_q)'(product[1]);
    low_q  <= (!summing.first ? low_q : summing.column == 0 ? '0 : high_q + (low_q >> LimbBits))
            + $bits(low_q)'(product[0]) + $bits(low_q)'(t_q);
  end

  isolane_limb_memory #(.RowBits(IndexBits + 1)) u_t (
      .clk_i, .write_i(summed.last && summed.phase == PhaseProduct), .write_row_i(summed.column),
      .data_i(limb_t'(low_q)), .data_o(t),
      .row_i(beat_i.phase == PhaseQuotient ? {1'b0, beat_i.x} : summing_next.column)
  );

  isolane_limb_memory u_quotient (
      .clk_i, .write_i(summed.last && summed.phase == PhaseQuotient), .write_row_i(index_t'(summed.column)),
      .data_i(limb_t'(low_q)), .row_i(beat_i.x), .data_o(quotient)
  );

  isolane_limb_memory u_result (
      .clk_i, .write_i(summed.last && summed.phase == PhaseReduce && summed.column > {1'b0, top_i}),
      .write_row_i(index_t'(summed.column) - top_i - 1'b1), .data_i(limb_t'(low_q)), .row_i(result_row_i),
      .data_o(result_o)
  );

`ifndef SYNTHESIS
  initial assert (isolane_fp_pkg::tree_stages(Rows, PerStage) == 2)
    else $fatal(1, "the sum tree has other than two stages: products and their beats are out of step");
`endif
endmodule
