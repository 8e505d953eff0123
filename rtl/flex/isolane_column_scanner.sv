// Orders the limb products of a Montgomery product, one per clock, column by column (product scanning):
//
//   Product   T = x y, or a sum of two such     2n columns, the last of them empty
//   Quotient  Q = -T / p mod R                  n columns
//   Gap       two empty clocks, for Q's first limb to leave the pipeline
//   Reduce    T + Q p                           2n columns, of which the upper n are the result
module isolane_column_scanner
  import isolane_limb_pkg::*;
(
    input  logic   clk_i,
    input  logic   rst_i,
    input  index_t top_i,
    input  logic   start_i,
    input  logic   two_terms_i,  // with start_i
    output beat_t  beat_o,       // from the clock after start_i
    output logic   overrun_o     // started before the previous product's last beat
);
  logic [IndexBits:0] last_column;
  logic two_terms_q, empty, ends_column, ends_phase;
  phase_e phase_q;
  logic [IndexBits:0] column_q;
  index_t x_q, y_q;
  logic term_q, first_q;

  assign last_column = phase_q == PhaseGap ? 1 : phase_q == PhaseQuotient ? {1'b0, top_i} : {top_i, 1'b1};
  assign ends_phase  = ends_column && column_q == last_column;
  assign empty       = phase_q inside {PhaseIdle, PhaseGap} || column_q == {top_i, 1'b1};
  assign ends_column = empty || ((y_q == 0 || x_q == top_i) && (term_q || !two_terms_q || phase_q != PhaseProduct));
  assign beat_o      = '{
      phase: phase_q, column: column_q, x: x_q, y: y_q, term: term_q, empty: empty, first: first_q, last: ends_column
  };

  always_ff @(posedge clk_i) begin
    overrun_o <= start_i && phase_q != PhaseIdle && !(ends_phase && phase_q == PhaseReduce);
    first_q   <= ends_column;
    term_q    <= two_terms_q && phase_q == PhaseProduct && !term_q && !empty;
    if (term_q || !two_terms_q || phase_q != PhaseProduct) {x_q, y_q} <= {x_q + 1'b1, y_q - 1'b1};
    if (ends_column) begin
      column_q <= column_q + 1'b1;
      x_q      <= column_q < {1'b0, top_i} ? '0 : index_t'(column_q) + 1'b1 - top_i;
      y_q      <= column_q < {1'b0, top_i} ? index_t'(column_q) + 1'b1 : top_i;
    end
    if (ends_phase || start_i || phase_q == PhaseIdle) {column_q, x_q, y_q} <= '0;
    if (ends_phase) phase_q <= phase_q == PhaseReduce ? PhaseIdle : phase_e'(phase_q + 1'b1);
    if (start_i) {phase_q, two_terms_q, first_q} <= {PhaseProduct, two_terms_i, 1'b1};
    if (rst_i) {phase_q, overrun_o} <= {PhaseIdle, 1'b0};
  end
endmodule
