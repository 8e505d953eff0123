// Gives a check to the registers or to the stream port, and decides on `verified`.
//
// The host is not trusted. Its own frames could leave a request open that a check's frames would continue, so after any
// of them a check starts by resetting the core. It could also present another image than the one that was streamed, or
// cut a packet's head off by an abort: such checks get their result, but do not raise `verified`.
module isolane_check_control (
    input  logic        clk_i,
    input  logic        rst_i,
    input  logic        abort_i,
    input  logic        host_frame_i,    // a beat of the host's own frames reaches the core
    input  logic        trusted_i,       // the key is locked, and the firmware cannot be replaced
    input  logic        start_i,
    input  logic        host_valid_i,
    output logic        host_ready_o,
    input  isolane_check_pkg::beat_t host_beat_i,
    input  logic        s_axis_tvalid,
    output logic        s_axis_tready,
    input  logic [31:0] s_axis_tdata,
    input  logic [ 3:0] s_axis_tkeep,
    input  logic        s_axis_tlast,
    // The framer
    output logic        open_o,
    output logic        valid_o,
    input  logic        ready_i,
    output isolane_check_pkg::beat_t beat_o,
    input  logic        room_i,
    input  logic        closed_i,
    // The core's reply
    input  logic        ends_i,
    input  logic        accepts_i,
    input  logic        rejects_i,
    output logic        restart_o,       // resets the core
    output logic        malformed_o,
    output isolane_check_pkg::flags_t flags_o
);
  logic busy_q, done_q, streamed_q, verified_q, feeding_q, may_verify_q;
  logic used_by_host_q, stream_seen_q, in_packet_q;
  logic for_host, take_stream, gapless;

  assign open_o = !busy_q && !abort_i && (start_i || s_axis_tvalid);
  assign for_host = feeding_q && !streamed_q;
  assign host_ready_o = ready_i || !for_host;
  assign s_axis_tready = ready_i && streamed_q;
  assign take_stream = s_axis_tvalid && s_axis_tready;
  assign gapless = s_axis_tkeep == 4'hf || (s_axis_tlast && s_axis_tkeep inside {4'h0, 4'h1, 4'h3, 4'h7});
  assign valid_o = streamed_q ? s_axis_tvalid : host_valid_i;
  assign beat_o = streamed_q ? {s_axis_tlast, s_axis_tlast ? 3'($countones(s_axis_tkeep)) : 3'd4, s_axis_tdata} : host_beat_i;
  assign flags_o = '{verified: verified_q, streamed: streamed_q, done: done_q, room: room_i && for_host, busy: busy_q};

  always_ff @(posedge clk_i) begin
    restart_o <= open_o && (used_by_host_q || host_frame_i);
    used_by_host_q <= host_frame_i || (used_by_host_q && !restart_o && !abort_i);
    if (take_stream) in_packet_q <= !s_axis_tlast;
    if (valid_o && ready_i && beat_o.last) feeding_q <= 1'b0;
    if ((take_stream && !gapless) || (start_i && busy_q && !streamed_q)) malformed_o <= 1'b1;

    if (open_o) begin
      {busy_q, feeding_q, done_q, verified_q, malformed_o} <= 5'b11000;
      streamed_q <= !start_i;
      stream_seen_q <= stream_seen_q || !start_i;
      may_verify_q <= trusted_i && (start_i ? !stream_seen_q : !in_packet_q);
    end else if (busy_q && ends_i && closed_i) begin
      {busy_q, done_q} <= 2'b01;
      verified_q <= accepts_i && may_verify_q && !malformed_o && !(start_i && !streamed_q);
      if (!accepts_i && !rejects_i) used_by_host_q <= 1'b1;  // a fault calls for a reset too
    end

    if (rst_i || abort_i) {busy_q, feeding_q, done_q, verified_q, malformed_o, restart_o} <= '0;
    if (rst_i) {streamed_q, used_by_host_q, stream_seen_q, in_packet_q} <= '0;
  end
endmodule
