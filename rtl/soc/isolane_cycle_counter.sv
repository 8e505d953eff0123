// Counts the clocks in which the device works, and notes the count at which each request was taken up.
module isolane_cycle_counter (
    input  logic        clk_i,
    input  logic        rst_i,
    input  logic        pause_i,
    input  logic        mark_i,
    output logic [63:0] count_o,
    output logic [63:0] marked_o
);
  logic run_q, mark_q;

  always_ff @(posedge clk_i) begin
    run_q  <= !pause_i;
    mark_q <= mark_i;
    if (run_q) count_o <= count_o + 64'd1;
    if (mark_q) marked_o <= count_o;
    if (rst_i) {run_q, mark_q, count_o} <= '0;
  end
endmodule
