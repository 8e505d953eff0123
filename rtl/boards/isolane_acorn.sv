// SQRL Acorn CLE-215+ on one PCIe lane. BAR 0 of the vendor's XDMA core is the AXI4-Lite port; its DMA channels idle.
// The SoC runs on that core's clock, so no bus crosses a clock domain here.
module isolane_acorn (
    input  logic       pcie_clk_p_i,
    input  logic       pcie_clk_n_i,
    input  logic       pcie_reset_n_i,
    output logic       pcie_clkreq_n_o,
    input  logic       pcie_rx_p_i,
    input  logic       pcie_rx_n_i,
    output logic       pcie_tx_p_o,
    output logic       pcie_tx_n_o,
    output logic [3:0] led_n_o
);
  logic reference_clk, clk, axi_reset_n, rst_q, busy;
  logic awvalid, awready, wvalid, wready, bvalid, bready, arvalid, arready, rvalid, rready;
  /* verilator lint_off UNUSEDSIGNAL */
  logic [31:0] awaddr, araddr;  // the register page repeats through the BAR
  logic        irq;             // the driver polls
  /* verilator lint_on UNUSEDSIGNAL */
  logic [31:0] wdata, rdata;
  logic [3:0] wstrb, led;
  logic [1:0] bresp, rresp;

  assign pcie_clkreq_n_o = 1'b0;
  assign led_n_o = ~led;

  IBUFDS_GTE2 u_reference (.I(pcie_clk_p_i), .IB(pcie_clk_n_i), .CEB(1'b0), .O(reference_clk));

  isolane_pcie_bridge u_pcie (
      .sys_clk(reference_clk), .sys_rst_n(pcie_reset_n_i), .axi_aclk(clk), .axi_aresetn(axi_reset_n),
      .pci_exp_rxp(pcie_rx_p_i), .pci_exp_rxn(pcie_rx_n_i), .pci_exp_txp(pcie_tx_p_o), .pci_exp_txn(pcie_tx_n_o),
      .m_axil_awaddr(awaddr), .m_axil_awvalid(awvalid), .m_axil_awready(awready),
      .m_axil_wdata(wdata), .m_axil_wstrb(wstrb), .m_axil_wvalid(wvalid), .m_axil_wready(wready),
      .m_axil_bresp(bresp), .m_axil_bvalid(bvalid), .m_axil_bready(bready),
      .m_axil_araddr(araddr), .m_axil_arvalid(arvalid), .m_axil_arready(arready),
      .m_axil_rdata(rdata), .m_axil_rresp(rresp), .m_axil_rvalid(rvalid), .m_axil_rready(rready),
      .usr_irq_req(1'b0), .m_axis_h2c_tready_0(1'b1),
      .s_axis_c2h_tvalid_0(1'b0), .s_axis_c2h_tdata_0(64'b0), .s_axis_c2h_tkeep_0(8'b0), .s_axis_c2h_tlast_0(1'b0)
  );

  always_ff @(posedge clk) rst_q <= !axi_reset_n;

  isolane_axil u_soc (
      .clk_i(clk), .rst_i(rst_q), .irq_o(irq), .busy_o(busy),
      .s_axil_awaddr(awaddr[11:0]), .s_axil_awvalid(awvalid), .s_axil_awready(awready),
      .s_axil_wdata(wdata), .s_axil_wstrb(wstrb), .s_axil_wvalid(wvalid), .s_axil_wready(wready),
      .s_axil_bresp(bresp), .s_axil_bvalid(bvalid), .s_axil_bready(bready),
      .s_axil_araddr(araddr[11:0]), .s_axil_arvalid(arvalid), .s_axil_arready(arready),
      .s_axil_rdata(rdata), .s_axil_rresp(rresp), .s_axil_rvalid(rvalid), .s_axil_rready(rready)
  );

  isolane_status_leds u_leds (.clk_i(clk), .rst_i(rst_q), .traffic_i(wvalid), .busy_i(busy), .led_o(led));
endmodule
