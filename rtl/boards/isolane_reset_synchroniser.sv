// A synchronous reset from an asynchronous condition. Flops configure to zero, so rst_o is high from the first clock.
module isolane_reset_synchroniser (
    input  logic clk_i,
    input  logic run_i,
    output logic rst_o
);
  logic run;

  isolane_synchroniser u_synchroniser (.clk_i, .rst_i(1'b0), .async_i(run_i), .sync_o(run));

  always_ff @(posedge clk_i) rst_o <= !run;
endmodule
