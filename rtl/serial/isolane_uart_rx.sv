// An 8N1 receiver with a fractional divisor. It samples each bit in its middle and looks for the next
// start bit from the middle of the stop bit on. A byte without a stop bit is dropped.
module isolane_uart_rx (
    input  logic        clk_i,
    input  logic        rst_i,
    input  logic [23:0] step_i,   // bits per clock, in units of 2^-24; at most 1/8
    input  logic        pin_i,    // asynchronous
    output logic        valid_o,  // for one clock
    output logic [ 7:0] data_o
);
  logic [23:0] phase_q;
  logic [3:0] bits_left_q;
  logic level, previous_q, sample_q;

  isolane_synchroniser #(.ResetValue(1'b1)) u_synchroniser (.clk_i, .rst_i, .async_i(pin_i), .sync_o(level));

  always_ff @(posedge clk_i) begin
    previous_q <= level;
    valid_o <= 1'b0;
    {sample_q, phase_q} <= {1'b0, phase_q} + {1'b0, step_i};
    if (bits_left_q == 4'd0) begin
      // Half a bit, plus the two clocks by which seeing the edge and `sample_q` come late.
      {sample_q, phase_q} <= {1'b0, 24'h80_0000 + (step_i << 1)};
      data_o <= 8'd0;
      if (previous_q && !level) bits_left_q <= 4'd10;  // start, eight of data, stop
    end else if (sample_q) begin
      bits_left_q <= bits_left_q == 4'd10 && level ? 4'd0 : bits_left_q - 4'd1;
      if (bits_left_q == 4'd1) valid_o <= level;
      else data_o <= {level, data_o[7:1]};
    end
    if (rst_i) {bits_left_q, valid_o, previous_q} <= {4'd0, 1'b0, 1'b1};
  end

`ifndef SYNTHESIS
  bit was_reset_q;  // unlike logic, a bit starts at zero

  always @(posedge clk_i) begin
    if (rst_i) was_reset_q <= 1'b1;
    if (was_reset_q && !rst_i) begin
      assert (step_i <= 24'h20_0000) else $error("under eight clocks per bit: samples miss the middle of a bit");
    end
  end
`endif
endmodule
