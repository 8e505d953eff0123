// Isolane as a block in another SoC: an AMBA AXI4-Lite slave and an interrupt.
module isolane_axil (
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
    output logic        irq_o,   // level: a response frame waits, and IRQ_ENABLE is set
    output logic        busy_o
);
  logic [31:0] response_data;
  logic [7:0] request_data;
  logic request_valid, request_ready, request_end, response_valid, response_ready, response_frame;
  logic abort_request, idle, unused_last;

  isolane_axil_bridge u_bridge (
      .clk_i,
      .rst_i,
      .s_axil_awaddr,
      .s_axil_awvalid,
      .s_axil_awready,
      .s_axil_wdata,
      .s_axil_wstrb,
      .s_axil_wvalid,
      .s_axil_wready,
      .s_axil_bresp,
      .s_axil_bvalid,
      .s_axil_bready,
      .s_axil_araddr,
      .s_axil_arvalid,
      .s_axil_arready,
      .s_axil_rdata,
      .s_axil_rresp,
      .s_axil_rvalid,
      .s_axil_rready,
      .irq_o,
      .request_valid_o(request_valid),
      .request_ready_i(request_ready),
      .request_data_o(request_data),
      .request_end_o(request_end),
      .response_valid_i(response_valid),
      .response_ready_o(response_ready),
      .response_data_i(response_data),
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
      .response_valid_o(response_valid),
      .response_ready_i(response_ready),
      .response_data_o(response_data),
      .response_last_o(unused_last),
      .response_frame_o(response_frame),
      .idle_o(idle),
      .busy_o
  );
endmodule
