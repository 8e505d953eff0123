// For any length of modulus, each phase of a flex product visits its columns in turn, and in each of them every pair of
// limbs once for each term.
module column_scanner_proof
  import isolane_limb_pkg::*;
(
    input logic clk_i, rst_i, start_i, two_terms_i
);
  index_t top_i;
  beat_t  beat_o, before_q;
  logic   live, overrun_o, two_terms_q, follows_q, has_terms;
  int     top, column, columns;

  // The first clock clears the phase, the second the column.
  first_reset #(.Clocks(2)) u_start (.clk_i, .rst_i, .live_o(live));
  isolane_column_scanner u_scanner (.*);

  always_ff @(posedge clk_i) begin
    {top_i, before_q, follows_q} <= {top_i, beat_o, !start_i && !rst_i && beat_o.phase != PhaseIdle};
    if (start_i) two_terms_q <= two_terms_i;
  end

  assign {top, column} = {int'(top_i), int'(beat_o.column)};
  assign has_terms = two_terms_q && beat_o.phase == PhaseProduct;
  assign columns = before_q.phase == PhaseGap ? 2 : before_q.phase == PhaseQuotient ? top + 1 : 2 * top + 2;

  always_comb begin
    if (live) assume (!rst_i);
    assume (top >= 2 && top < isolane_engine_pkg::MostLimbs);
    if (live) assume (!start_i || beat_o.phase == PhaseIdle || (beat_o.phase == PhaseReduce && column == 2 * top + 1));
    if (live && beat_o.phase != PhaseIdle) begin
      assert (beat_o.empty == (beat_o.phase == PhaseGap || column == 2 * top + 1));
      if (!beat_o.empty) begin
        assert (int'(beat_o.x) + int'(beat_o.y) == column && beat_o.x <= top_i && beat_o.y <= top_i);
        assert (beat_o.first == ((beat_o.x == 0 || beat_o.y == top_i) && !beat_o.term) && (has_terms || !beat_o.term));
        assert (beat_o.last == ((beat_o.y == 0 || beat_o.x == top_i) && beat_o.term == has_terms));
      end
      if (!follows_q) assert (beat_o.phase == PhaseProduct && column == 0 && beat_o.first);
    end
    if (live && follows_q) begin
      if (!before_q.last) begin
        assert (beat_o.phase == before_q.phase && beat_o.column == before_q.column);
        assert (beat_o.x == before_q.x + index_t'(!beat_o.term) && beat_o.term == (has_terms && !before_q.term));
      end else if (int'(before_q.column) + 1 < columns) begin
        assert (beat_o.phase == before_q.phase && beat_o.column == before_q.column + 1'b1 && beat_o.first);
      end else begin
        assert (beat_o.phase == (before_q.phase == PhaseReduce ? PhaseIdle : before_q.phase + 1'b1) && column == 0);
      end
    end
    if (live) assert (!overrun_o);
    cover (live && beat_o.phase == PhaseQuotient);
  end
endmodule
