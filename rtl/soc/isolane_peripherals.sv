// The firmware's registers, and behind them the mailbox, the sponge, the cycle counter and the profiler.
//
// Nothing is polled: an access that cannot complete holds `ready_o` low and so stalls the core. That makes
// cycle counts repeat exactly, and shows the hardware when the firmware is waiting for the link. In the middle of a
// request the sponge waits with it, so that a message takes the same cycles however slowly it arrives.
module isolane_peripherals (
    input  logic        clk_i,
    input  logic        rst_i,
    input  logic        valid_i,
    input  logic        write_i,
    input  logic [10:2] addr_i,            // bit 10 selects the window on the oldest request frame
    input  logic [31:0] wdata_i,
    output logic        ready_o,
    output logic [31:0] rdata_o,           // in the clock after `ready_o`
    input  logic        engine_busy_i,
    input  isolane_engine_pkg::activity_t activity_i,
    // The link port: see isolane_core
    input  logic        request_valid_i,
    output logic        request_ready_o,
    input  logic [ 7:0] request_data_i,
    input  logic        request_end_i,
    input  isolane_mailbox_pkg::plain_t plain_i,
    output isolane_mailbox_pkg::space_t space_o,
    output logic        response_valid_o,
    input  logic        response_ready_i,
    output logic [31:0] response_data_o,
    output logic        response_last_o,
    output logic        response_frame_o,
    output logic        idle_o
);
  logic frame, requests_clean, room, push_ready, responses_clean;
  logic feeding, feed_read, feeder_busy, sponge_valid, sponge_ready, sponge_busy, profile_ready;
  logic [63:0] cycles, started;
  logic [31:0] frame_data, sponge_data, squeezed, profile_word;
  logic [8:0] frame_words;
  logic [7:0] feed_addr;
  logic [2:0] sponge_bytes;
  isolane_shake_pkg::shake_op_e firmware_op, sponge_op;

  // Reads and writes each have eight registers; a decoded access is one bit of these.
  logic [7:0] reads, writes;
  logic to_register, wants_frame, wants_push, wants_sponge, squeeze, link_wait, mid_request;

  assign to_register = valid_i && !addr_i[10] && !feeder_busy;
  assign reads = to_register && !write_i ? 8'd1 << addr_i[4:2] : 8'd0;
  assign writes = to_register && write_i && !addr_i[5] ? 8'd1 << addr_i[4:2] : 8'd0;
  assign wants_sponge = to_register && write_i && addr_i[5];
  assign wants_frame = reads[isolane_soc_pkg::ReadNextRequest] || reads[isolane_soc_pkg::ReadNextFrame];
  assign squeeze = reads[isolane_soc_pkg::ReadSqueezed] && !sponge_busy;
  // A reply is written while the feeder works. Every other access waits for it.
  assign wants_push = valid_i && write_i && !addr_i[10] && !addr_i[5]
      && addr_i[4:2] inside {isolane_soc_pkg::WriteResponseWord, isolane_soc_pkg::WriteResponseEnd};
  assign link_wait = (wants_frame && !frame) || (reads[isolane_soc_pkg::ReadResponseRoom] && !room);
  assign mid_request = !reads[isolane_soc_pkg::ReadNextRequest];
  assign ready_o = wants_push ? push_ready
      : !feeder_busy && !link_wait && !(reads[isolane_soc_pkg::ReadSqueezed] && sponge_busy)
        && !(reads[isolane_soc_pkg::ReadProfile] && !profile_ready);
  // Address bits 4:2 are the sponge's operation, except that 3'b101 is an absorb of a whole word.
  assign firmware_op = isolane_shake_pkg::shake_op_e'({addr_i[4] && !addr_i[2], addr_i[3:2]});

  logic [31:0] register_q, high_q;
  logic window_q, waiting_q, sponge_runs_q;

  always_ff @(posedge clk_i) begin
    window_q  <= addr_i[10];
    waiting_q <= wants_frame && !frame && !rst_i;
    sponge_runs_q <= !(link_wait && mid_request && !engine_busy_i) || rst_i;
    case (addr_i[4:2])
      isolane_soc_pkg::ReadNextRequest, isolane_soc_pkg::ReadNextFrame: register_q <= {21'd0, frame_words, 2'b00};
      isolane_soc_pkg::ReadSqueezed: register_q <= squeezed;
      isolane_soc_pkg::ReadStarted: register_q <= started[31:0];
      isolane_soc_pkg::ReadCycles: register_q <= cycles[31:0];
      isolane_soc_pkg::ReadHighWord: register_q <= high_q;
      isolane_soc_pkg::ReadProfile: register_q <= profile_word;
      default: register_q <= 32'd0;
    endcase
    if (reads[isolane_soc_pkg::ReadStarted]) high_q <= started[63:32];
    if (reads[isolane_soc_pkg::ReadCycles]) high_q <= cycles[63:32];
  end

  assign rdata_o = window_q ? frame_data : register_q;
  assign idle_o  = waiting_q && requests_clean && responses_clean;

  isolane_request_ring u_requests (
      .clk_i,
      .rst_i,
      .valid_i(request_valid_i),
      .ready_o(request_ready_o),
      .data_i(request_data_i),
      .end_i(request_end_i),
      .plain_i,
      .space_o,
      .frame_o(frame),
      .words_o(frame_words),
      .read_i(feed_read),
      .read_addr_i(feeding ? feed_addr : addr_i[9:2]),
      .read_data_o(frame_data),
      .release_i(writes[isolane_soc_pkg::WriteRelease]),
      .clean_o(requests_clean)
  );

  isolane_response_queue u_responses (
      .clk_i,
      .rst_i,
      .room_o(room),
      .push_valid_i(wants_push),
      .push_ready_o(push_ready),
      .push_data_i(wdata_i),
      .push_end_i(addr_i[4:2] == isolane_soc_pkg::WriteResponseEnd),
      .valid_o(response_valid_o),
      .ready_i(response_ready_i),
      .data_o(response_data_o),
      .last_o(response_last_o),
      .frame_o(response_frame_o),
      .clean_o(responses_clean)
  );

  isolane_sponge_feeder u_feeder (
      .clk_i,
      .rst_i,
      .command_i(wants_sponge || squeeze),
      .op_i(firmware_op),
      .whole_word_i(addr_i[4]),
      .seek_i(writes[isolane_soc_pkg::WriteFeedOffset]),
      .feed_i(writes[isolane_soc_pkg::WriteFeedBytes]),
      .value_i(wdata_i),
      .busy_o(feeder_busy),
      .feeding_o(feeding),
      .frame_read_o(feed_read),
      .frame_addr_o(feed_addr),
      .frame_data_i(frame_data),
      .valid_o(sponge_valid),
      .ready_i(sponge_ready),
      .op_o(sponge_op),
      .data_o(sponge_data),
      .bytes_o(sponge_bytes)
  );

  isolane_shake256 #(.CanRewind(isolane_soc_pkg::SpongeRewinds),
                     .RehashLanes(isolane_soc_pkg::SpongeRehashLanes)) u_sponge (
      .clk_i,
      .rst_i,
      .enable_i(sponge_runs_q),
      .valid_i(sponge_valid),
      .ready_o(sponge_ready),
      .op_i(sponge_op),
      .data_i(sponge_data),
      .bytes_i(sponge_bytes),
      .word_o(squeezed),
      .busy_o(sponge_busy)
  );

  isolane_cycle_counter u_counter (
      .clk_i,
      .rst_i,
      .pause_i (link_wait && !engine_busy_i && (mid_request || !sponge_busy)),
      .mark_i  (reads[isolane_soc_pkg::ReadNextRequest] && frame),
      .count_o (cycles),
      .marked_o(started)
  );

  if (isolane_engine_pkg::ProfileRecords != 0) begin : g_profiler
    isolane_profiler u_profiler (
        .clk_i,
        .rst_i,
        .cycles_i(cycles[31:0]),
        .activity_i,
        .start_i(writes[isolane_soc_pkg::WriteProfile]),
        .skip_i(wdata_i[23:0]),
        .read_i(reads[isolane_soc_pkg::ReadProfile] && profile_ready),
        .ready_o(profile_ready),
        .word_o(profile_word)
    );
  end else begin : g_no_profiler
    logic unused_activity;
    assign {profile_ready, profile_word, unused_activity} = {1'b1, 32'd0, ^activity_i};
  end

`ifndef SYNTHESIS
  bit was_reset_q;  // unlike logic, a bit starts at zero

  always @(posedge clk_i) begin
    if (rst_i) was_reset_q <= 1'b1;
    if (was_reset_q && !rst_i) begin
      assert (sponge_runs_q || !sponge_valid)
        else $error("the sponge is held while it is offered a command: that is lost");
    end
  end
`endif
endmodule
