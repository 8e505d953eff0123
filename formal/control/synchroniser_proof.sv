// The output is the input of two clocks earlier, whatever a first stage may have held, and the reset value after a
// reset.
module synchroniser_proof (
    input logic clk_i, rst_i, async_i
);
  logic live, low, high;
  logic [1:0] inputs_q, resets_q;

  first_reset u_start (.clk_i, .rst_i, .live_o(live));
  isolane_synchroniser #(.ResetValue(1'b0)) u_low (.clk_i, .rst_i, .async_i, .sync_o(low));
  isolane_synchroniser #(.ResetValue(1'b1)) u_high (.clk_i, .rst_i, .async_i, .sync_o(high));

  always_ff @(posedge clk_i) {inputs_q, resets_q} <= {inputs_q[0], async_i, resets_q[0], rst_i};

  always_comb if (live) begin
    assert ({high, low} == (resets_q != 0 ? 2'b10 : {2{inputs_q[1]}}));
    cover (low);
    cover (!high);
  end
endmodule
