// The host's side of the core on a serial line: 8N1, SLIP frames (RFC 1055), abort and poll.
module isolane_uart_bridge (
    input  logic        clk_i,
    input  logic        rst_i,
    input  logic [23:0] baud_step_i,  // bits per clock, in units of 2^-24; at most 1/8
    input  logic        uart_rx_i,    // asynchronous
    output logic        uart_tx_o,
    // The core's link port
    output logic        request_valid_o,
    input  logic        request_ready_i,
    output logic [ 7:0] request_data_o,
    output logic        request_end_o,
    input  logic        response_valid_i,
    output logic        response_ready_o,
    input  logic [31:0] response_data_i,
    input  logic        response_last_i,
    output logic        abort_o,
    input  logic        idle_i
);
  logic [7:0] rx_data, tx_data;
  logic rx_valid, tx_valid, tx_ready, poll;

  isolane_uart_rx u_rx (
      .clk_i,
      .rst_i,
      .step_i (baud_step_i),
      .pin_i  (uart_rx_i),
      .valid_o(rx_valid),
      .data_o (rx_data)
  );

  isolane_slip_decoder u_decoder (
      .clk_i,
      .rst_i,
      .valid_i(rx_valid),
      .data_i (rx_data),
      .valid_o(request_valid_o),
      .ready_i(request_ready_i),
      .data_o (request_data_o),
      .end_o  (request_end_o),
      .abort_o,
      .poll_o (poll)
  );

  isolane_slip_encoder u_encoder (
      .clk_i,
      .rst_i  (rst_i || abort_o),
      .valid_i(response_valid_i),
      .ready_o(response_ready_o),
      .data_i (response_data_i),
      .last_i (response_last_i),
      .poll_i (poll),
      .idle_i,
      .valid_o(tx_valid),
      .ready_i(tx_ready),
      .data_o (tx_data)
  );

  isolane_uart_tx u_tx (
      .clk_i,
      .rst_i,
      .step_i (baud_step_i),
      .valid_i(tx_valid),
      .ready_o(tx_ready),
      .data_i (tx_data),
      .pin_o  (uart_tx_o)
  );
endmodule
