// The AXI4-Lite port obeys the protocol: one response for each transfer, never early, and steady until it is taken.
module axil_bridge_proof (
    input logic        clk_i, rst_i,
    input logic        s_axil_awvalid, s_axil_wvalid, s_axil_bready, s_axil_arvalid, s_axil_rready,
    input logic [11:0] s_axil_awaddr, s_axil_araddr,
    input logic [31:0] s_axil_wdata, response_data_i,
    input logic [ 3:0] s_axil_wstrb,
    input logic        request_ready_i, response_valid_i, response_frame_i, idle_i, beat_ready_i, locked_i,
    input logic [31:0] scheme_i, key_word_i,
    input isolane_check_pkg::flags_t  flags_i,
    input isolane_check_pkg::result_t result_i
);
  localparam int Patience = 4;

  logic live, s_axil_awready, s_axil_wready, s_axil_bvalid, s_axil_arready, s_axil_rvalid, request_valid_o, beat_valid_o;
  logic [ 1:0] s_axil_bresp, s_axil_rresp, bresp_q, rresp_q;
  logic [31:0] s_axil_rdata, rdata_q;
  logic address_waits_q, data_waits_q, response_waits_q, read_waits_q, writing_q, reading_q, reset_q;
  logic [2:0] write_wait_q, read_wait_q;

  first_reset u_start (.clk_i, .rst_i, .live_o(live));
  isolane_axil_bridge u_bridge (
      .*, .irq_o(), .request_data_o(), .request_end_o(), .response_ready_o(), .abort_o(), .orders_o(), .beat_o(), .key_index_o()
  );

  always_ff @(posedge clk_i) begin
    reset_q <= rst_i;
    {bresp_q, rresp_q, rdata_q} <= {s_axil_bresp, s_axil_rresp, s_axil_rdata};
    address_waits_q  <= s_axil_awvalid && !s_axil_awready;
    data_waits_q     <= s_axil_wvalid && !s_axil_wready;
    response_waits_q <= s_axil_bvalid && !s_axil_bready;
    read_waits_q     <= s_axil_rvalid && !s_axil_rready;
    writing_q <= (s_axil_awvalid && s_axil_awready) || (writing_q && !(s_axil_bvalid && s_axil_bready));
    reading_q <= (s_axil_arvalid && s_axil_arready) || (reading_q && !(s_axil_rvalid && s_axil_rready));
    // Clocks in which nothing but the bridge holds a transfer up.
    write_wait_q <= s_axil_awvalid && s_axil_wvalid && !s_axil_bvalid && !request_valid_o && !beat_valid_o
        ? write_wait_q + 3'd1 : '0;
    read_wait_q  <= reading_q && !s_axil_rvalid && (response_valid_i || !response_frame_i) ? read_wait_q + 3'd1 : '0;
    if (rst_i) begin
      {address_waits_q, data_waits_q, response_waits_q, read_waits_q, writing_q, reading_q} <= '0;
      {write_wait_q, read_wait_q} <= '0;
    end
  end

  always_comb if (live) begin
    assume ((s_axil_awvalid || !address_waits_q) && (s_axil_wvalid || !data_waits_q));
    if (reset_q) assert (!s_axil_bvalid && !s_axil_rvalid);
    assert ((s_axil_awvalid && s_axil_awready) == (s_axil_wvalid && s_axil_wready));
    assert (s_axil_bvalid == writing_q && (reading_q || !s_axil_rvalid));
    assert (!(writing_q && s_axil_awready) && !(reading_q && s_axil_arready));
    if (response_waits_q) assert (s_axil_bvalid && s_axil_bresp == bresp_q);
    if (read_waits_q) assert (s_axil_rvalid && {s_axil_rresp, s_axil_rdata} == {rresp_q, rdata_q});
    assert (write_wait_q < Patience && read_wait_q < Patience);
    cover (response_waits_q && request_valid_o && read_waits_q && s_axil_rdata == 32'h1234);
  end
endmodule
