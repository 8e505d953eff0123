// Isolane as a block in another SoC: an AMBA AXI4-Lite slave, an AXI4-Stream sink for signed images, and a verdict.
module isolane_block (
    input  logic        clk_i,
    input  logic        rst_i,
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
    output logic        irq_o,       // a level: see IRQ_ENABLE
    output logic        busy_o,
    output logic        checked_o,   // the last check has its result
    output logic        verified_o   // and it was of a whole valid image under the locked key
);
  isolane_mailbox_pkg::plain_t plain;
  isolane_mailbox_pkg::space_t space;
  isolane_check_pkg::flags_t flags;
  logic [31:0] response_data;
  logic [7:0] request_data;
  logic request_valid, request_ready, request_end, response_valid, response_ready, response_last, response_frame;
  logic abort_request, idle, core_busy, unused_flags;

  assign {busy_o, checked_o, verified_o} = {core_busy || flags.busy, flags.done, flags.verified};
  assign unused_flags = flags.room ^ flags.streamed;

  isolane_bus_port u_port (
      .*,
      .flags_o(flags),
      .request_valid_o(request_valid),
      .request_ready_i(request_ready),
      .request_data_o(request_data),
      .request_end_o(request_end),
      .plain_o(plain),
      .space_i(space),
      .response_valid_i(response_valid),
      .response_ready_o(response_ready),
      .response_data_i(response_data),
      .response_last_i(response_last),
      .response_frame_i(response_frame),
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
      .plain_i(plain),
      .space_o(space),
      .response_valid_o(response_valid),
      .response_ready_i(response_ready),
      .response_data_o(response_data),
      .response_last_o(response_last),
      .response_frame_o(response_frame),
      .idle_o(idle),
      .busy_o(core_busy)
  );
endmodule
