// An 8N1 transmitter with a fractional divisor; bytes follow each other without a gap.
module isolane_uart_tx (
    input  logic        clk_i,
    input  logic        rst_i,
    input  logic [23:0] step_i,   // bits per clock, in units of 2^-24; at most 1/8
    input  logic        valid_i,
    output logic        ready_o,
    input  logic [ 7:0] data_i,
    output logic        pin_o
);
  logic [23:0] phase_q;
  logic [8:0] shift_q;
  logic [3:0] bits_left_q;
  logic tick_q;

  assign ready_o = bits_left_q == 4'd0;

  always_ff @(posedge clk_i) begin
    {tick_q, phase_q} <= {1'b0, phase_q} + {1'b0, step_i};
    if (ready_o) begin
      if (valid_i) {shift_q, bits_left_q} <= {data_i, 1'b0, 4'd10};  // start, eight of data, stop
    end else if (tick_q) begin
      {shift_q, pin_o} <= {1'b1, shift_q};
      bits_left_q <= bits_left_q - 4'd1;
    end
    if (rst_i) {phase_q, tick_q, bits_left_q, pin_o} <= {24'd0, 1'b0, 4'd0, 1'b1};
  end

`ifndef SYNTHESIS
  bit was_reset_q;  // unlike logic, a bit starts at zero

  always @(posedge clk_i) begin
    if (rst_i) was_reset_q <= 1'b1;
    if (was_reset_q && !rst_i) begin
      assert (step_i <= 24'h20_0000) else $error("under eight clocks per bit: edges jitter too much for a receiver");
    end
  end
`endif
endmodule
