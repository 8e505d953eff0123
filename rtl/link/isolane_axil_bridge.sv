// The host's registers on AMBA AXI4-Lite. No access waits for the firmware. An unknown address, a write to a
// read-only register and a partial write get SLVERR and change nothing.
module isolane_axil_bridge (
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
    output logic        irq_o,
    // The core's link port
    output logic        request_valid_o,
    input  logic        request_ready_i,
    output logic [ 7:0] request_data_o,
    output logic        request_end_o,
    input  logic        response_valid_i,
    output logic        response_ready_o,
    input  logic [31:0] response_data_i,
    input  logic        response_frame_i,
    output logic        abort_o,
    input  logic        idle_i
);
  localparam logic [1:0] Okay = 2'b00;
  localparam logic [1:0] SlaveError = 2'b10;

  logic [31:0] word_q;
  logic [2:0] beats_q;
  logic accept_q, irq_enable_q;

  assign s_axil_awready = accept_q;
  assign s_axil_wready = accept_q;
  assign request_valid_o = beats_q != 3'd0;
  assign request_data_o = word_q[7:0];

  always_ff @(posedge clk_i) begin
    accept_q <= s_axil_awvalid && s_axil_wvalid && !accept_q && !s_axil_bvalid && !request_valid_o;
    abort_o <= 1'b0;
    irq_o <= irq_enable_q && response_frame_i;
    if (request_valid_o && request_ready_i) {word_q, beats_q} <= {word_q >> 8, beats_q - 3'd1};
    if (s_axil_bready) s_axil_bvalid <= 1'b0;
    if (accept_q) begin
      {s_axil_bvalid, s_axil_bresp} <= {1'b1, &s_axil_wstrb ? Okay : SlaveError};
      if (&s_axil_wstrb) begin
        case (s_axil_awaddr)
          isolane_soc_pkg::HostAbort:       abort_o <= s_axil_wdata[0];
          isolane_soc_pkg::HostIrqEnable:   irq_enable_q <= s_axil_wdata[0];
          isolane_soc_pkg::HostRequestData: {word_q, beats_q, request_end_o} <= {s_axil_wdata, 3'd4, 1'b0};
          isolane_soc_pkg::HostRequestEnd:  {beats_q, request_end_o} <= {3'd1, 1'b1};
          default:                          s_axil_bresp <= SlaveError;
        endcase
      end
    end
    if (rst_i) {accept_q, s_axil_bvalid, word_q, beats_q, abort_o, irq_enable_q, irq_o} <= '0;
  end

  logic [11:0] read_addr_q;
  logic reading_q, popping_q, idle;

  assign s_axil_arready = !reading_q && !popping_q && !s_axil_rvalid;
  assign response_ready_o = popping_q && response_frame_i;
  assign idle = idle_i && !request_valid_o && !abort_o;

  always_ff @(posedge clk_i) begin
    reading_q <= s_axil_arvalid && s_axil_arready;
    read_addr_q <= s_axil_araddr;
    if (s_axil_rready && s_axil_rvalid) {s_axil_rvalid, s_axil_rdata} <= '0;
    if (reading_q) begin
      {s_axil_rvalid, s_axil_rresp} <= {1'b1, Okay};
      case (read_addr_q)
        isolane_soc_pkg::HostIdentity: s_axil_rdata <= isolane_soc_pkg::Identity;
        isolane_soc_pkg::HostVersion: s_axil_rdata <= isolane_soc_pkg::ProtocolVersion;
        isolane_soc_pkg::HostStatus: s_axil_rdata <= {30'd0, idle, response_frame_i};
        isolane_soc_pkg::HostIrqEnable: s_axil_rdata <= {31'd0, irq_enable_q};
        isolane_soc_pkg::HostResponseData: {s_axil_rvalid, popping_q} <= 2'b01;
        isolane_soc_pkg::HostAbort, isolane_soc_pkg::HostRequestData, isolane_soc_pkg::HostRequestEnd: ;
        default: s_axil_rresp <= SlaveError;
      endcase
    end
    // The next word of a complete frame is at most three clocks away. With no frame, the read gives zero.
    if (popping_q && (response_valid_i || !response_frame_i)) begin
      {s_axil_rvalid, popping_q} <= 2'b10;
      if (response_frame_i) s_axil_rdata <= response_data_i;
    end
    if (rst_i) {reading_q, popping_q, s_axil_rvalid, s_axil_rdata} <= '0;
  end

`ifndef SYNTHESIS
  bit was_reset_q;  // unlike logic, a bit starts at zero

  always @(posedge clk_i) begin
    if (rst_i) was_reset_q <= 1'b1;
    if (was_reset_q && !rst_i) begin
      assert (!accept_q || (s_axil_awvalid && s_axil_wvalid))
        else $error("AWVALID or WVALID fell before its READY: whatever is on the bus now is written");
    end
  end
`endif
endmodule
