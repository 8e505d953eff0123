// isolane_block with its registers and its interrupt alone.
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
    output logic        irq_o,
    output logic        busy_o
);
  logic unused_ready, unused_checked, unused_verified;

  isolane_block u_block (
      .*,
      .s_axis_tvalid(1'b0),
      .s_axis_tready(unused_ready),
      .s_axis_tdata('0),
      .s_axis_tkeep('0),
      .s_axis_tlast(1'b0),
      .checked_o(unused_checked),
      .verified_o(unused_verified)
  );
endmodule
