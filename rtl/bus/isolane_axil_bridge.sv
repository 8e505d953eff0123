// The host's registers (isolane.rdl) on AMBA AXI4-Lite. Only a write behind CHECK_DATA waits for the firmware, and only
// without ROOM. An unknown address, a write to a read-only register and a partial write get SLVERR and change nothing.
module isolane_axil_bridge
  import isolane_registers_pkg::*;
(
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
    input  logic        idle_i,
    // Checks
    output isolane_check_pkg::orders_t orders_o,
    output logic        beat_valid_o,
    input  logic        beat_ready_i,
    output isolane_check_pkg::beat_t   beat_o,
    input  isolane_check_pkg::flags_t  flags_i,
    input  isolane_check_pkg::result_t result_i,
    input  logic [31:0] scheme_i,
    input  logic        locked_i,
    output logic [ 5:0] key_index_o,
    input  logic [31:0] key_word_i
);
  localparam logic [1:0] Okay = 2'b00;
  localparam logic [1:0] SlaveError = 2'b10;

  function automatic logic is_key(input logic [11:0] address);
    is_key = (address & 12'hf03) == HostKey;
  endfunction

  logic [31:0] word_q;
  logic [5:0] key_index_q;
  logic [2:0] beats_q, irq_enable_q;
  logic accept_q, start_q, lock_q, key_q, ends_q, held_up;

  assign s_axil_awready = accept_q;
  assign s_axil_wready = accept_q;
  assign request_valid_o = beats_q != 3'd0;
  assign request_data_o = word_q[7:0];
  assign orders_o = '{start: start_q, lock: lock_q, key: key_q, key_index: key_index_q, word: word_q};
  assign beat_o = '{last: ends_q, bytes: ends_q ? 3'(word_q[25:24]) : 3'd4, data: word_q};
  assign held_up = (s_axil_bvalid && !s_axil_bready) || request_valid_o || (beat_valid_o && !beat_ready_i);

  always_ff @(posedge clk_i) begin
    accept_q <= s_axil_awvalid && s_axil_wvalid && !accept_q && !held_up;
    {abort_o, start_q, lock_q, key_q} <= '0;
    key_index_q <= s_axil_awaddr[7:2];
    irq_o <= |(irq_enable_q & {flags_i.done, flags_i.room, response_frame_i});
    if (request_valid_o && request_ready_i) {word_q, beats_q} <= {word_q >> 8, beats_q - 3'd1};
    if (beat_valid_o && beat_ready_i) {word_q, beat_valid_o} <= '0;
    if (s_axil_bready) s_axil_bvalid <= 1'b0;
    if (accept_q) begin
      {s_axil_bvalid, s_axil_bresp, word_q} <= {1'b1, &s_axil_wstrb ? Okay : SlaveError, s_axil_wdata};
      if (&s_axil_wstrb) begin
        case (s_axil_awaddr)
          HostAbort:       abort_o <= s_axil_wdata[0];
          HostIrqEnable:   irq_enable_q <= s_axil_wdata[2:0];
          HostRequestData: {beats_q, request_end_o} <= {3'd4, 1'b0};
          HostRequestEnd:  {beats_q, request_end_o} <= {3'd1, 1'b1};
          HostCheckStart:  start_q <= 1'b1;
          HostCheckData:   {beat_valid_o, ends_q} <= 2'b10;
          HostCheckEnd:    {beat_valid_o, ends_q} <= 2'b11;
          HostKeyLock:     lock_q <= s_axil_wdata[0];
          default:         {key_q, s_axil_bresp} <= is_key(s_axil_awaddr) ? {1'b1, Okay} : {1'b0, SlaveError};
        endcase
      end
    end
    if (rst_i) begin
      {accept_q, s_axil_bvalid, word_q, beats_q, abort_o, irq_enable_q, irq_o} <= '0;
      {beat_valid_o, start_q, lock_q, key_q} <= '0;
    end
  end

  isolane_check_pkg::result_t result;
  logic [11:0] read_addr_q;
  logic reading_q, popping_q, idle;

  assign s_axil_arready = !reading_q && !popping_q && !s_axil_rvalid;
  assign response_ready_o = popping_q && response_frame_i;
  assign idle = idle_i && !request_valid_o && !abort_o;
  assign result = flags_i.done ? result_i : '0;
  assign key_index_o = read_addr_q[7:2];

  always_ff @(posedge clk_i) begin
    reading_q <= s_axil_arvalid && s_axil_arready;
    read_addr_q <= s_axil_araddr;
    if (s_axil_rready && s_axil_rvalid) {s_axil_rvalid, s_axil_rdata} <= '0;
    if (reading_q) begin
      {s_axil_rvalid, s_axil_rresp} <= {1'b1, Okay};
      case (read_addr_q)
        HostIdentity: s_axil_rdata <= HostIdentityValue;
        HostVersion: s_axil_rdata <= HostVersionValue;
        HostStatus: s_axil_rdata <= {30'd0, idle, response_frame_i};
        HostIrqEnable: s_axil_rdata <= 32'(irq_enable_q);
        HostScheme: s_axil_rdata <= scheme_i;
        HostResponseData: {s_axil_rvalid, popping_q} <= 2'b01;
        HostCheckStatus: s_axil_rdata <= 32'(flags_i);
        HostCheckResult: s_axil_rdata <= result.status;
        HostCheckDetail: s_axil_rdata <= result.detail;
        HostCheckCyclesLow: s_axil_rdata <= result.cycles[31:0];
        HostCheckCyclesHigh: s_axil_rdata <= result.cycles[63:32];
        HostKeyLock: s_axil_rdata <= 32'(locked_i);
        HostAbort, HostRequestData, HostCheckStart, HostCheckData, HostCheckEnd: ;
        default: begin
          if (is_key(read_addr_q)) s_axil_rdata <= key_word_i;
          else s_axil_rresp <= SlaveError;
        end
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
