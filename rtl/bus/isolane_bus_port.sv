// All that stands between a bus and the core's link port. While a check is busy the link is its alone: the host's own
// frames are dropped, and it sees no reply.
module isolane_bus_port (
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
    output logic        irq_o,
    output isolane_check_pkg::flags_t flags_o,
    // The core's link port
    output logic        request_valid_o,
    input  logic        request_ready_i,
    output logic [ 7:0] request_data_o,
    output logic        request_end_o,
    output isolane_mailbox_pkg::plain_t plain_o,
    input  isolane_mailbox_pkg::space_t space_i,
    input  logic        response_valid_i,
    output logic        response_ready_o,
    input  logic [31:0] response_data_i,
    input  logic        response_last_i,
    input  logic        response_frame_i,
    output logic        abort_o,
    input  logic        idle_i
);
  isolane_check_pkg::orders_t orders;
  isolane_check_pkg::beat_t host_beat, beat;
  isolane_check_pkg::result_t reply, result;
  logic [1:0][31:0] key_word;
  logic [1:0][5:0] key_index;
  logic [31:0] scheme, lengths;
  logic request_valid, response_ready, host_abort, restart, busy, locked, host_valid, host_ready;
  logic open, valid, ready, room, closed, ends, accepts, rejects, malformed;

  assign busy = flags_o.busy;
  assign abort_o = host_abort || restart;
  assign request_valid_o = request_valid && !busy;
  assign response_ready_o = response_ready || busy;
  assign result = {malformed ? isolane_soc_pkg::StatusMalformed : reply.status, reply.detail, reply.cycles};

  isolane_axil_bridge u_bridge (
      .*,
      .request_valid_o(request_valid),
      .request_ready_i(request_ready_i || busy),
      .response_ready_o(response_ready),
      .response_frame_i(response_frame_i && !busy),
      .abort_o(host_abort),
      .idle_i(idle_i && !busy),
      .orders_o(orders),
      .beat_valid_o(host_valid),
      .beat_ready_i(host_ready),
      .beat_o(host_beat),
      .flags_i(flags_o),
      .result_i(result),
      .scheme_i(scheme),
      .locked_i(locked),
      .key_index_o(key_index[0]),
      .key_word_i(key_word[0])
  );

  isolane_key_slot u_key (
      .clk_i,
      .rst_i,
      .frozen_i(busy),
      .lock_i(orders.lock),
      .write_i(orders.key),
      .write_index_i(orders.key_index),
      .word_i(orders.word),
      .index_i(key_index),
      .word_o(key_word),
      .locked_o(locked),
      .scheme_o(scheme),
      .lengths_o(lengths)
  );

  isolane_check_control u_control (
      .*,
      .abort_i(host_abort),
      .host_frame_i(request_valid_o),
      .trusted_i(locked && scheme != '0),
      .start_i(orders.start),
      .host_valid_i(host_valid),
      .host_ready_o(host_ready),
      .host_beat_i(host_beat),
      .open_o(open),
      .valid_o(valid),
      .ready_i(ready),
      .beat_o(beat),
      .room_i(room),
      .closed_i(closed),
      .ends_i(ends),
      .accepts_i(accepts),
      .rejects_i(rejects),
      .restart_o(restart),
      .malformed_o(malformed)
  );

  isolane_check_framer u_framer (
      .clk_i,
      .rst_i(rst_i || host_abort),
      .open_i(open),
      .pause_i(restart),
      .lengths_i(lengths),
      .key_index_o(key_index[1]),
      .key_word_i(key_word[1]),
      .valid_i(valid),
      .ready_o(ready),
      .beat_i(beat),
      .plain_o,
      .space_i,
      .room_o(room),
      .closed_o(closed)
  );

  isolane_check_reply u_reply (
      .clk_i,
      .rst_i(rst_i || abort_o),
      .valid_i(response_valid_i && busy),
      .data_i(response_data_i),
      .last_i(response_last_i),
      .ends_o(ends),
      .accepts_o(accepts),
      .rejects_o(rejects),
      .result_o(reply)
  );
endmodule
