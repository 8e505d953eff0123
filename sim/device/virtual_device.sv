// The simulated device: isolane_block and isolane_uart sharing one core, so that one build serves both links.
module virtual_device (
    input  logic        clk_i,
    input  logic        rst_i,
    input  logic        serial_i,  // which bridge has the core; changes only in reset
    input  logic [23:0] baud_step_i,
    input  logic        uart_rx_i,
    output logic        uart_tx_o,
    input  logic [11:0] s_axil_awaddr,
    input  logic        s_axil_awvalid,
    output logic        s_axil_awready,
    input  logic [31:0] s_axil_wdata,
    input  logic [ 3:0] s_axil_wstrb,
    input  logic        s_axil_wvalid,
    output logic        s_axil_wready,
    output logic [ 1:0] s_axil_bresp,
    output logic        s_axil_bvalid,
    input  logic        s_axil_bready,
    input  logic [11:0] s_axil_araddr,
    input  logic        s_axil_arvalid,
    output logic        s_axil_arready,
    output logic [31:0] s_axil_rdata,
    output logic [ 1:0] s_axil_rresp,
    output logic        s_axil_rvalid,
    input  logic        s_axil_rready,
    input  logic        s_axis_tvalid,
    output logic        s_axis_tready,
    input  logic [31:0] s_axis_tdata,
    input  logic [ 3:0] s_axis_tkeep,
    input  logic        s_axis_tlast,
    output logic        irq_o,
    output logic        busy_o,
    // Probes for the harness
    output logic [ 4:0] flags_o,     // of a check
    output logic        reply_o,
    output logic        idle_o,
    output logic [63:0] addresses_o  // what the soft core fetches, loads and stores in this clock
);
  typedef struct packed {
    logic request_valid, request_end, response_ready, abort_request;
    logic [7:0] request_data;
  } to_core_t;

  to_core_t from_axil, from_uart, chosen;
  logic [31:0] response_data;
  logic request_ready, response_valid, response_last, response_frame, idle, serial_q;
  isolane_mailbox_pkg::plain_t plain;
  isolane_mailbox_pkg::space_t space;
  isolane_check_pkg::flags_t flags;

  // Registered, so that no logic of the core has to be evaluated again when an input changes.
  always_ff @(posedge clk_i) serial_q <= serial_i;
  assign chosen = serial_q ? from_uart : from_axil;
  assign {flags_o, reply_o, idle_o} = {flags, response_frame && !flags.busy, idle && !flags.busy};

  isolane_bus_port u_axil (
      .*,
      .flags_o(flags),
      .plain_o(plain),
      .space_i(space),
      .request_valid_o(from_axil.request_valid),
      .request_ready_i(request_ready),
      .request_data_o(from_axil.request_data),
      .request_end_o(from_axil.request_end),
      .response_valid_i(response_valid),
      .response_ready_o(from_axil.response_ready),
      .response_data_i(response_data),
      .response_last_i(response_last),
      .response_frame_i(response_frame),
      .abort_o(from_axil.abort_request),
      .idle_i(idle)
  );

  isolane_uart_bridge u_uart (
      .*,
      .request_valid_o(from_uart.request_valid),
      .request_ready_i(request_ready),
      .request_data_o(from_uart.request_data),
      .request_end_o(from_uart.request_end),
      .response_valid_i(response_valid && serial_q),
      .response_ready_o(from_uart.response_ready),
      .response_data_i(response_data),
      .response_last_i(response_last),
      .abort_o(from_uart.abort_request),
      .idle_i(idle)
  );

  isolane_core u_core (
      .clk_i,
      .rst_i,
      .abort_i(chosen.abort_request),
      .request_valid_i(chosen.request_valid),
      .request_ready_o(request_ready),
      .request_data_i(chosen.request_data),
      .request_end_i(chosen.request_end),
      .plain_i(plain),
      .space_o(space),
      .response_valid_o(response_valid),
      .response_ready_i(chosen.response_ready),
      .response_data_o(response_data),
      .response_last_o(response_last),
      .response_frame_o(response_frame),
      .idle_o(idle),
      .busy_o
  );

  assign addresses_o = {
    u_core.u_soft_core.fetch_strobe ? {2'b10, u_core.u_soft_core.fetch_addr} : 32'd0,
    u_core.u_soft_core.data_strobe ? {1'b1, u_core.u_soft_core.store, u_core.u_soft_core.data_addr} : 32'd0
  };
endmodule
