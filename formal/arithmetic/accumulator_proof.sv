// fp_mul at full width around its two folds, with the product free: no segment ever overflows, each beat meets its own
// product, and the result is the folded sum with its carries resolved, after the stated latency.
module accumulator_proof
  import isolane_fp_pkg::*;
  import isolane_engine_pkg::*;
(
    input logic                   clk_i, rst_i, first_i, next_digit_i, last_i,
    input logic [Shape.digit-1:0] x_i,
    input logic [Shape.width-1:0] y_i
);
  localparam int Width = Shape.width, Segment = Shape.segment, Segments = ceil_div(Shape.digit + Width, Segment);
  localparam int Rows = Shape.karatsuba != 0 ? KaratsubaRows : product_rows(Shape.digit, Shape.tile_x, Shape.tile_y);
  localparam int ProductClocks =
      Shape.karatsuba != 0 ? isolane_engine_pkg::KaratsubaClocks
                           : Shape.tile_input_stage + 1 + tree_stages(Rows, Shape.rows_per_stage);
  localparam int FoldRows = 2 * $countones((Shape.modulus + 1) >> Shape.two_power) + 1;
  localparam int MostRows = 2 * Rows * Shape.passes + FoldRows * (Shape.passes - 1);  // ahead of the last fold
  typedef logic [Segment+15:0] wide_t;

  logic [Width-1:0] result_o, low_parts, guard_parts, resolved;
  logic [15:0] rows_q, rows;  // that each segment has taken, at most
  logic live, valid_o, first, next_digit, ended, beats_known, end_known, resolved_known;

  first_reset u_start (.clk_i, .rst_i, .live_o(live));
  isolane_fp_mul u_mul (.*);
  history #(.Bits(2), .Clocks(ProductClocks)) u_beats (
      .clk_i, .now_i({first_i, next_digit_i}), .then_o({first, next_digit}), .known_o(beats_known)
  );
  history #(.Clocks(ProductClocks + 2 + Shape.adder_stages)) u_end (
      .clk_i, .now_i(last_i), .then_o(ended), .known_o(end_known)
  );
  history #(.Bits(Width), .Clocks(Shape.adder_stages)) u_resolved (
      .clk_i, .now_i(low_parts + guard_parts), .then_o(resolved), .known_o(resolved_known)
  );

  // Before the first beat the accumulator is in any state that a sum of some length can leave.
  assign rows = u_mul.first ? 16'(Rows) : rows_q + 16'(Rows) + (u_mul.next_digit ? 16'(FoldRows) : '0);

  always_ff @(posedge clk_i) rows_q <= rows;

  for (genvar k = 0; k < Segments; k++) begin : g_segment
    // A segment only ever gains, so one that had wrapped would be less than what it kept.
    wide_t kept, folded;

    assign folded = k + Shape.digit / Segment < Segments ? wide_t'(u_mul.sum_q[(k+Shape.digit/Segment)%Segments]) : '0;
    assign kept   = u_mul.first ? '0 : u_mul.next_digit ? folded : wide_t'(u_mul.sum_q[k]);

    always_comb begin
      assume (wide_t'(u_mul.product[k]) < wide_t'(Rows) << Segment);
      if (!live) assume (wide_t'(u_mul.sum_q[k]) < wide_t'(rows_q) << Segment);
      if (!live && rows_q <= 16'(MostRows)) begin
        assert (wide_t'(u_mul.reduced_d[k]) >= folded);
        if (rows <= 16'(MostRows) && !(u_mul.first && u_mul.next_digit)) begin
          assert (wide_t'(u_mul.sum_d[k]) >= kept && wide_t'(u_mul.sum_d[k]) < wide_t'(rows) << Segment);
        end
      end
    end
  end

  always_comb begin
    {low_parts, guard_parts} = '0;
    for (int k = 0; k < Segments; k++) begin
      low_parts   += Width'(u_mul.reduced_q[k][Segment-1:0]) << k * Segment;
      guard_parts += Width'(u_mul.reduced_q[k] >> Segment) << (k + 1) * Segment;
    end
    if (live) assume (!rst_i);
    if (beats_known) assert ({u_mul.first, u_mul.next_digit} == {first, next_digit});
    if (end_known) assert (valid_o == ended);
    if (resolved_known) assert (result_o == resolved);
    cover (end_known && valid_o);
  end
endmodule
