// The one way in which an asynchronous level enters the clock domain. sync_o is async_i two clocks later.
module isolane_synchroniser #(
    parameter bit ResetValue = 1'b0
) (
    input  logic clk_i,
    input  logic rst_i,
    input  logic async_i,
    output logic sync_o
);
  (* async_reg = "true" *) logic [1:0] stage_q;

  always_ff @(posedge clk_i) stage_q <= rst_i ? {2{ResetValue}} : {stage_q[0], async_i};

  assign sync_o = stage_q[1];
endmodule
