// `verified` is high only after a whole image has gone to the core under the locked key, and the core has accepted it.
// The host and the stream are free, and so is the core. What it is given is followed word by word.
module verdict_proof (
    input logic        clk_i, rst_i,
    input logic        s_axil_awvalid, s_axil_wvalid, s_axil_bready, s_axil_arvalid, s_axil_rready,
    input logic [11:0] s_axil_awaddr, s_axil_araddr,
    input logic [31:0] s_axil_wdata, s_axis_tdata, response_data_i,
    input logic [ 3:0] s_axil_wstrb, s_axis_tkeep,
    input logic        s_axis_tvalid, s_axis_tlast,
    input logic        request_ready_i, response_valid_i, response_last_i, response_frame_i, idle_i,
    input isolane_mailbox_pkg::space_t space_i
);
  isolane_mailbox_pkg::plain_t plain_o;
  isolane_check_pkg::flags_t flags_o;
  logic live, s_axis_tready, request_valid_o, response_ready_o, abort_o;

  first_reset u_start (.clk_i, .rst_i, .live_o(live));
  isolane_bus_port u_port (
      .*, .s_axil_awready(), .s_axil_wready(), .s_axil_bresp(), .s_axil_bvalid(), .s_axil_arready(), .s_axil_rdata(),
      .s_axil_rresp(), .s_axil_rvalid(), .irq_o(), .request_data_o(), .request_end_o()
  );

  // Seen from outside, since the core's last reset: has the host put a frame in, and what has been put and answered?
  logic host_framed_q, sent_q, accepted_q, is_last_q, is_final_q, is_accept_q;
  logic [3:0] reply_words_q;
  logic opens;
  assign opens = u_port.open;

  always_ff @(posedge clk_i) begin
    if (request_valid_o) host_framed_q <= 1'b1;
    if (plain_o.put && plain_o.address == 2) is_last_q <= plain_o.word[31];
    if (plain_o.close && is_last_q) sent_q <= 1'b1;
    if (response_valid_i && flags_o.busy) begin
      reply_words_q <= response_last_i ? '0 : reply_words_q + 4'(reply_words_q != 9);
      if (reply_words_q == 2) is_final_q <= response_data_i[31];
      if (reply_words_q == 3) is_accept_q <= response_data_i == isolane_soc_pkg::StatusAccept;
      if (response_last_i && is_final_q && is_accept_q && reply_words_q == 9) accepted_q <= 1'b1;
    end
    if (opens) {sent_q, accepted_q} <= '0;
    if (rst_i || abort_o) {sent_q, accepted_q, reply_words_q} <= '0;
    if (rst_i || (abort_o && !request_valid_o)) host_framed_q <= 1'b0;
  end

  // The image: every beat is put next in its frame, and nothing else is, but the lengths and the key ahead of the first.
  logic [31:0] beat_q;
  logic [9:0] bytes_q, image_at;
  logic [7:0] next_q;
  logic [2:0] beat_bytes_q;
  logic taken, taken_q, ended_q, begun_q, whole_q, in_packet_q, streamed_ever_q, locked_q, first_frame_q, is_payload;

  assign taken = flags_o.streamed ? s_axis_tvalid && s_axis_tready : u_port.host_valid && u_port.ready;
  assign image_at = 10'd5 + (u_port.lengths[9:0] + 10'd3) / 10'd4;
  assign is_payload = plain_o.put && plain_o.address > 2;

  always_ff @(posedge clk_i) begin
    taken_q <= taken && !rst_i && !u_port.host_abort;
    beat_q <= flags_o.streamed ? s_axis_tdata : u_port.host_beat.data;
    beat_bytes_q <= flags_o.streamed ? (s_axis_tlast ? 3'($countones(s_axis_tkeep)) : 3'd4) : u_port.host_beat.bytes;
    if (taken) ended_q <= flags_o.streamed ? s_axis_tlast : u_port.host_beat.last;
    if (taken_q) begun_q <= 1'b1;
    if (s_axis_tvalid && s_axis_tready) {in_packet_q, streamed_ever_q} <= {!s_axis_tlast, 1'b1};
    if (s_axis_tvalid && s_axis_tready && s_axis_tkeep != 4'hf && !s_axis_tlast) whole_q <= 1'b0;
    if (is_payload) {next_q, bytes_q} <= {next_q + 8'd1, bytes_q + (taken_q ? 10'(beat_bytes_q) : 10'd4)};
    if (plain_o.close) {next_q, bytes_q, first_frame_q} <= {8'd3, 10'd0, 1'b0};
    if (opens) begin
      {next_q, bytes_q, first_frame_q, ended_q, begun_q} <= {8'd3, 10'd0, 3'b100};
      {whole_q, locked_q} <= {u_port.orders.start || !in_packet_q, u_port.locked};
    end
    if (rst_i) {in_packet_q, streamed_ever_q} <= '0;
  end

  // The key: an arbitrary word of it, as it was when it was locked.
  logic [5:0] watched_q;
  logic [31:0] key_q, key;
  logic was_locked_q;
  assign key = u_port.u_key.is_fixed ? u_port.u_key.image[3+int'(watched_q)] : u_port.u_key.key_q[watched_q];
  always_ff @(posedge clk_i) {watched_q, key_q, was_locked_q} <= {watched_q, key, u_port.locked && live && !rst_i};

  always_comb if (live) begin
    if (was_locked_q) assert (u_port.locked && key == key_q);
    if (plain_o.put || plain_o.close) assert (!host_framed_q);
    if (flags_o.busy) assert (!request_valid_o && response_ready_o);
    if (taken_q) assert (is_payload && plain_o.word == beat_q);
    if (is_payload) assert (plain_o.address == next_q && (taken_q || (first_frame_q && !begun_q)));
    if (is_payload && !taken_q && next_q == 3) assert (plain_o.word == u_port.lengths);
    if (is_payload && !taken_q && next_q == 8'(watched_q) + 8'd5) assert (plain_o.word == key);
    if (taken_q && !begun_q) assert (10'(next_q) == image_at);
    if (plain_o.put && plain_o.address == 0) assert (plain_o.word == {16'(bytes_q), 16'h1001});
    if (plain_o.put && plain_o.address == 2) assert (plain_o.word[31] == ended_q);
    if (flags_o.verified) begin
      assert (locked_q && u_port.locked && u_port.scheme != 0 && !flags_o.busy);
      assert (ended_q && whole_q && sent_q && accepted_q);
      assert (flags_o.streamed || !streamed_ever_q);
    end
    cover (flags_o.verified && flags_o.streamed);
    cover (flags_o.verified && !flags_o.streamed);
  end

  // What makes that inductive.
  localparam int Closed = 0, Claim = 1, Key = 4, Body = 5, Close = 9;
  logic [3:0] state;
  logic [7:0] position;
  assign {state, position} = {u_port.u_framer.state_q, u_port.u_framer.position_q};

  always_comb if (live) begin
    assume (u_port.lengths[15:0] inside {[1:256]});
    assert (state <= Close && (state == Closed || plain_o.held) && (flags_o.busy || !plain_o.held));
    assert (in_packet_q == u_port.u_control.in_packet_q && (u_port.u_control.stream_seen_q || !streamed_ever_q));
    assert (u_port.u_control.feeding_q == (flags_o.busy && !ended_q));
    assert (reply_words_q == u_port.u_reply.position_q && reply_words_q <= 9);
    assert (u_port.u_reply.is_final_q == (reply_words_q > 2 && is_final_q));
    if (reply_words_q > 3) assert (is_accept_q == (u_port.reply.status == isolane_soc_pkg::StatusAccept));
    if (host_framed_q) assert (u_port.u_control.used_by_host_q && (u_port.restart || !flags_o.busy));
    if (flags_o.busy && flags_o.streamed) assert (u_port.u_control.stream_seen_q);
    if (flags_o.busy && u_port.u_control.may_verify_q) begin
      assert (locked_q && u_port.locked && u_port.scheme != 0 && (whole_q || u_port.malformed));
      assert (flags_o.streamed || !u_port.u_control.stream_seen_q);
    end
    if (flags_o.busy && !plain_o.held) assert (ended_q && sent_q);
    if (state inside {[Claim:Body]}) assert (!ended_q && (plain_o.close || first_frame_q == u_port.u_framer.first_q));
    if (state inside {[Claim:Body]}) assert (u_port.u_framer.first_q || begun_q);
    if (state == Claim) assert (plain_o.close || (next_q == 3 && bytes_q == 0));
    if (state inside {[Claim:Key]} && u_port.u_framer.first_q) assert (!begun_q);
    if (state == Key) assert (first_frame_q && position == 8'(u_port.key_index[1]) + 8'd5 && 10'(position) < image_at);
    if (state inside {Key, Body}) begin
      assert (position inside {[3:254]} && position == next_q + 8'(is_payload));
      assert (u_port.u_framer.bytes_q == bytes_q + (is_payload ? 10'd4 : 10'd0));
    end
    if (state == Body && !begun_q && !taken_q) assert (10'(position) == image_at);
  end
endmodule
