// Walks a scalar for the Montgomery ladder (top bit first) or the three-point ladder (bottom bit first).
//
// A ladder step exchanges its two running points when swap_o is high and leaves them exchanged, so
// swap_o is this bit xor the previous one. One step beyond the last bit undoes the final exchange; a
// further one raises overrun_o. The scalar reaches swap_o alone, and swap_o steers data alone: never an
// address or a clock count. Leave a clock free after start_i or step_i.
module isolane_ladder_control #(
    parameter int ScalarWords = 32,
    localparam int IndexBits  = $clog2(ScalarWords) + 5
) (
    input  logic                 clk_i,
    input  logic                 rst_i,
    input  logic                 write_i,
    input  logic [IndexBits-6:0] word_index_i,
    input  logic [31:0]          word_i,
    input  logic                 start_i,
    input  logic                 top_first_i,
    input  logic [IndexBits-1:0] top_bit_i,  // the scalar's length less one
    input  logic                 step_i,
    output logic                 swap_o,
    output logic                 overrun_o
);
  logic [31:0]          scalar_q[ScalarWords];
  logic [IndexBits-1:0] index_q;
  logic [IndexBits:0]   steps_left_q;  // the closing step included
  logic top_first_q, bit_q, previous_q;

  always_ff @(posedge clk_i) begin
    if (write_i) scalar_q[word_index_i] <= word_i;
    bit_q <= scalar_q[index_q[IndexBits-1:5]][index_q[4:0]] && steps_left_q > 1;
  end

  always_ff @(posedge clk_i) begin
    overrun_o <= step_i && steps_left_q == 0;
    if (step_i && steps_left_q != 0) begin
      swap_o       <= bit_q ^ previous_q;
      previous_q   <= bit_q;
      index_q      <= top_first_q ? index_q - 1'b1 : index_q + 1'b1;
      steps_left_q <= steps_left_q - 1'b1;
    end
    if (start_i) begin
      top_first_q  <= top_first_i;
      index_q      <= top_first_i ? top_bit_i : '0;
      steps_left_q <= {1'b0, top_bit_i} + (IndexBits + 1)'(2);
      previous_q   <= 1'b0;
      swap_o       <= 1'b0;
    end
    if (rst_i) begin
      steps_left_q <= '0;
      previous_q   <= 1'b0;
      swap_o       <= 1'b0;
      overrun_o    <= 1'b0;
    end
  end

`ifndef SYNTHESIS
  bit was_reset_q;  // unlike logic, a bit starts at zero
  bit moved_q;

  always @(posedge clk_i) begin
    if (rst_i) was_reset_q <= 1'b1;
    moved_q <= (start_i || step_i) && !rst_i;
    if (was_reset_q && !rst_i) begin
      assert (!(step_i && moved_q)) else $error("step in the clock after a start or a step: it swaps by a stale bit");
    end
  end
`endif
endmodule
