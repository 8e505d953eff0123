// Isolane behind a serial port: 8N1, no flow-control lines.
module isolane_uart (
    input  logic        clk_i,
    input  logic        rst_i,
    input  logic [23:0] baud_step_i,  // 2^24 * baud rate / clock rate; constant, and at most 2^21
    input  logic        uart_rx_i,    // asynchronous
    output logic        uart_tx_o,
    output logic        busy_o
);
  logic [31:0] response_data;
  logic [7:0] request_data;
  logic request_valid, request_ready, request_end, response_valid, response_ready, response_last;
  logic abort_request, idle, unused_frame;
  isolane_mailbox_pkg::space_t unused_space;

  isolane_uart_bridge u_bridge (
      .clk_i,
      .rst_i,
      .baud_step_i,
      .uart_rx_i,
      .uart_tx_o,
      .request_valid_o(request_valid),
      .request_ready_i(request_ready),
      .request_data_o(request_data),
      .request_end_o(request_end),
      .response_valid_i(response_valid),
      .response_ready_o(response_ready),
      .response_data_i(response_data),
      .response_last_i(response_last),
      .abort_o(abort_request),
      .idle_i(idle)
  );

  isolane_core u_core (
      .clk_i,
      .rst_i,
      .abort_i(abort_request),
      .request_valid_i(request_valid),
      .request_ready_o(request_ready),
      .request_data_i(request_data),
      .request_end_i(request_end),
      .plain_i('0),
      .space_o(unused_space),
      .response_valid_o(response_valid),
      .response_ready_i(response_ready),
      .response_data_o(response_data),
      .response_last_o(response_last),
      .response_frame_o(unused_frame),
      .idle_o(idle),
      .busy_o
  );

`ifndef SYNTHESIS
  bit was_reset_q;  // unlike logic, a bit starts at zero
  bit running_q;
  bit [23:0] baud_step_q;

  always @(posedge clk_i) begin
    if (rst_i) was_reset_q <= 1'b1;
    {running_q, baud_step_q} <= {!rst_i, baud_step_i};
    if (was_reset_q && !rst_i) begin
      assert (!running_q || baud_step_i == baud_step_q)
        else $error("the baud rate changed outside a reset: bytes on the line are garbled");
    end
  end
`endif
endmodule
