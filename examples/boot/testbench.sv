// Runs the SoC from reset and shows its console. The ROM's first character comes with its verdict.
module testbench;
  localparam int MostCycles = 20_000_000;

  logic sys_clk = 1'b0, serial_source_valid, has_spoken = 1'b0;
  logic [7:0] serial_source_data;
  int cycles = 0;

  boot_soc u_soc (
      .sys_clk,
      .serial_source_valid,
      .serial_source_data,
      .serial_source_ready(1'b1),
      .serial_sink_valid(1'b0),
      .serial_sink_ready(),
      .serial_sink_data(8'd0)
  );

  initial forever #5 sys_clk = !sys_clk;

  always @(posedge sys_clk) begin
    cycles <= cycles + 1;
    if (cycles == MostCycles) $fatal(1, "the ROM gives no verdict");
    if (serial_source_valid) begin
      has_spoken <= 1'b1;
      if (!has_spoken) $display("verdict after %0d", cycles);
      if (serial_source_data == 8'h04) $finish;
      else $write("%c", serial_source_data);
    end
  end
endmodule
