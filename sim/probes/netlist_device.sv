// The simulated device around the synthesised netlist of the ECP5 evaluation board: its serial pins and nothing else.
module virtual_device (
    input  logic        clk_i, rst_i, serial_i, uart_rx_i,
    input  logic [23:0] baud_step_i,
    output logic        uart_tx_o,
    input  logic        s_axil_awvalid, s_axil_wvalid, s_axil_bready, s_axil_arvalid, s_axil_rready,
    input  logic [11:0] s_axil_awaddr, s_axil_araddr,
    input  logic [31:0] s_axil_wdata,
    input  logic [ 3:0] s_axil_wstrb,
    output logic        s_axil_awready, s_axil_bvalid, s_axil_arready, s_axil_rvalid, reply_o, idle_o,
    output logic [31:0] s_axil_rdata,
    input  logic        s_axis_tvalid, s_axis_tlast,
    input  logic [31:0] s_axis_tdata,
    input  logic [ 3:0] s_axis_tkeep,
    output logic        s_axis_tready, irq_o,
    output logic [ 4:0] flags_o,
    output logic [63:0] addresses_o
);
  isolane_ecp5_evn u_board (.clk12_i(clk_i), .reset_n_i(!rst_i), .uart_rx_i, .uart_tx_o, .led_n_o());

  assign {s_axil_awready, s_axil_bvalid, s_axil_arready, s_axil_rvalid, s_axil_rdata} = '0;
  assign {s_axis_tready, irq_o, flags_o, reply_o, idle_o, addresses_o} = '0;
endmodule
