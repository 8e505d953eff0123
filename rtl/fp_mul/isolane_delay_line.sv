// Delays control bits by a fixed number of clocks, zero included. Reset clears every stage.
module isolane_delay_line #(
    parameter int Width  = 1,
    parameter int Clocks = 1
) (
    /* verilator lint_off UNUSEDSIGNAL */  // with Clocks = 0
    input  logic             clk_i,
    input  logic             rst_i,
    /* verilator lint_on UNUSEDSIGNAL */
    input  logic [Width-1:0] data_i,
    output logic [Width-1:0] data_o
);
  if (Clocks == 0) begin : g_wire
    assign data_o = data_i;
  end else begin : g_stages
    logic [Clocks-1:0][Width-1:0] stage_q;

    always_ff @(posedge clk_i) begin
      stage_q[0] <= data_i;
      for (int k = 1; k < Clocks; k++) stage_q[k] <= stage_q[k-1];
      if (rst_i) stage_q <= '0;
    end

    assign data_o = stage_q[Clocks-1];
  end
endmodule
