// The outbound half of the mailbox: 512 words of frames, each closed with its CRC.
// A word is zeroed once the link has taken it, and all of them after reset.
module isolane_response_queue (
    input  logic        clk_i,
    input  logic        rst_i,
    // From the firmware, which waits for `room_o` before it starts a frame
    output logic        room_o,        // for a frame of the greatest length
    input  logic        push_valid_i,
    output logic        push_ready_o,
    input  logic [31:0] push_data_i,
    input  logic        push_end_i,    // append the CRC instead of the data
    // To the link
    output logic        valid_o,
    input  logic        ready_i,
    output logic [31:0] data_o,
    output logic        last_o,
    output logic        frame_o,       // the frame at the head is complete
    output logic        clean_o        // empty and zeroed
);
  (* no_rw_check *) logic [32:0] words_q[512];  // bit 32 marks a frame's last word
  // Word pointers, with a lap bit: scrub <= read <= write.
  logic [9:0] write_q, read_q, scrub_q;
  logic [32:0] pushed_q, fetched_q;
  logic [31:0] crc;
  logic [7:0] frames_q;
  logic [2:0] crc_bytes_q;
  logic store_q, fetched_valid_q;
  logic push, pop, dirty;

  assign push_ready_o = crc_bytes_q == 3'd0 && !store_q;
  assign push = push_valid_i && push_ready_o;
  assign pop = valid_o && ready_i;
  assign dirty = scrub_q != read_q;

  isolane_crc32 u_crc (
      .clk_i,
      .clear_i(rst_i || (store_q && pushed_q[32])),
      .valid_i(crc_bytes_q != 3'd0),
      .data_i (pushed_q[7:0]),
      .crc_o  (crc)
  );

  always_ff @(posedge clk_i) begin
    store_q <= push;
    if (push) begin
      pushed_q <= {push_end_i, push_end_i ? crc : push_data_i};
      crc_bytes_q <= push_end_i ? 3'd0 : 3'd4;
    end else begin
      pushed_q <= {9'd0, pushed_q[31:8]};
      if (crc_bytes_q != 3'd0) crc_bytes_q <= crc_bytes_q - 3'd1;
    end
    if (store_q) write_q <= write_q + 10'd1;
    else if (dirty) scrub_q <= scrub_q + 10'd1;
    room_o <= write_q - scrub_q < 10'd256;  // the longest frame takes the other 256

    fetched_valid_q <= read_q != write_q && !valid_o && !fetched_valid_q;
    if (fetched_valid_q) begin
      {valid_o, last_o, data_o} <= {1'b1, fetched_q};
      read_q <= read_q + 10'd1;
    end
    frames_q <= frames_q + 8'(store_q && pushed_q[32]) - 8'(pop && last_o);

    if (rst_i || pop) {valid_o, last_o, data_o} <= '0;
    if (rst_i) begin  // a lap ahead of the scrubber, which therefore zeroes every word
      {write_q, read_q} <= {2{10'd512}};
      {scrub_q, frames_q, crc_bytes_q, store_q, fetched_valid_q, room_o} <= '0;
    end
  end

  logic [8:0] write_addr;
  assign write_addr = store_q ? write_q[8:0] : scrub_q[8:0];

  always_ff @(posedge clk_i) begin
    if (store_q || dirty) words_q[write_addr] <= store_q ? pushed_q : 33'd0;
    fetched_q <= words_q[read_q[8:0]];
  end

  assign frame_o = frames_q != 8'd0;
  assign clean_o = scrub_q == write_q && !valid_o && !store_q;

`ifndef SYNTHESIS
  bit was_reset_q;  // unlike logic, a bit starts at zero

  always @(posedge clk_i) begin
    if (rst_i) was_reset_q <= 1'b1;
    if (was_reset_q && !rst_i) begin
      assert (!store_q || write_q - scrub_q < 10'd512)
        else $error("push without room: a word is lost or escapes the zeroing");
    end
  end
`endif
endmodule
