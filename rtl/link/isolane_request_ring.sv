// The inbound half of the mailbox: four slots of one frame each.
//
// A frame that finds every slot taken is dropped whole. One with a bad CRC, or too long, or not made of
// whole words, takes a slot and shows a length of zero. A slot is zeroed after its release and after reset;
// `ready_o` is low only while the next slot waits for that, about 256 clocks. Between the frames of a plain request
// that would halve the rate, so those slots are passed over, and all four are zeroed after its last frame.
module isolane_request_ring (
    input  logic        clk_i,
    input  logic        rst_i,
    // From the link
    input  logic        valid_i,
    output logic        ready_o,
    input  logic [ 7:0] data_i,
    input  logic        end_i,       // this beat closes the frame and carries no byte
    input  isolane_mailbox_pkg::plain_t plain_i,
    output isolane_mailbox_pkg::space_t space_o,
    // To the firmware: the oldest frame
    output logic        frame_o,
    output logic [ 8:0] words_o,
    input  logic        read_i,      // low keeps the last word read
    input  logic [ 7:0] read_addr_i,
    output logic [31:0] read_data_o, // one clock after the address
    input  logic        release_i,   // ignored without a frame
    output logic        clean_o      // no frame is held and every released slot is zeroed
);
  localparam logic [31:0] CrcResidue = 32'h2144_DF1C;  // the CRC-32 of any bytes followed by their own CRC-32

  (* no_rw_check *) logic [31:0] slots_q[1024];  // 256 words to a slot
  logic [8:0] words_q[4];
  // Slot pointers, with a lap bit: scrub <= read <= fill <= scrub + 4.
  logic [2:0] fill_q, read_q, scrub_q;
  logic [7:0] scrub_word_q, write_word_q;
  logic [10:0] bytes_q;
  logic [31:0] word_q, crc;
  logic [3:0] is_plain_q;
  logic write_q, dropped_q, overlong_q, passed_over_q;
  logic no_slot, dirty, take_byte, take_end, pass_over, sweep;

  assign no_slot = fill_q == (scrub_q ^ 3'b100);
  assign dirty = scrub_q != read_q;
  assign pass_over = dirty && plain_i.held && is_plain_q[scrub_q[1:0]];
  assign sweep = passed_over_q && !plain_i.held && !frame_o;
  assign ready_o = !(no_slot && dirty) && !passed_over_q;
  assign space_o = '{free: !no_slot, spare: fill_q - read_q < 3'd3};
  assign take_byte = valid_i && ready_o && !end_i;
  assign take_end = valid_i && ready_o && end_i;

  isolane_crc32 u_crc (
      .clk_i,
      .clear_i(rst_i || take_end),
      .valid_i(take_byte),
      .data_i,
      .crc_o  (crc)
  );

  always_ff @(posedge clk_i) begin
    write_q <= 1'b0;
    write_word_q <= bytes_q[9:2];
    if (take_byte) begin
      word_q <= {data_i, word_q[31:8]};
      if (no_slot || dropped_q) dropped_q <= 1'b1;
      else if (bytes_q[10]) overlong_q <= 1'b1;
      else {bytes_q, write_q} <= {bytes_q + 11'd1, &bytes_q[1:0]};
    end
    if (take_end && bytes_q != 11'd0) begin
      words_q[fill_q[1:0]] <= crc == CrcResidue && bytes_q[1:0] == 2'd0 && !overlong_q ? bytes_q[10:2] : 9'd0;
      {fill_q, is_plain_q[fill_q[1:0]]} <= {fill_q + 3'd1, 1'b0};
    end
    if (plain_i.put) {write_q, write_word_q, word_q} <= {1'b1, plain_i.address, plain_i.word};
    if (plain_i.close) begin
      {words_q[fill_q[1:0]], word_q} <= {plain_i.word[8:0], 32'd0};
      {fill_q, is_plain_q[fill_q[1:0]]} <= {fill_q + 3'd1, 1'b1};
    end
    if (release_i && frame_o) read_q <= read_q + 3'd1;
    if (dirty && !write_q) {scrub_q, scrub_word_q} <= {scrub_q, scrub_word_q} + 11'd1;
    if (pass_over) {scrub_q, scrub_word_q, passed_over_q} <= {scrub_q + 3'd1, 8'd0, 1'b1};
    if (sweep) {scrub_q, scrub_word_q, passed_over_q, is_plain_q} <= {read_q ^ 3'b100, 13'd0};

    if (rst_i || take_end) {bytes_q, word_q, dropped_q, overlong_q} <= '0;
    if (rst_i) begin  // a lap ahead of the scrubber, which therefore zeroes every slot
      {fill_q, read_q} <= {2{3'b100}};
      {scrub_q, scrub_word_q, write_q, passed_over_q, is_plain_q} <= '0;
    end
  end

  logic [9:0] write_addr;
  assign write_addr = write_q ? {fill_q[1:0], write_word_q} : {scrub_q[1:0], scrub_word_q};

  always_ff @(posedge clk_i) begin
    if (write_q || dirty) slots_q[write_addr] <= write_q ? word_q : 32'd0;
    if (read_i) read_data_o <= slots_q[{read_q[1:0], read_addr_i}];
  end

  assign frame_o = fill_q != read_q;
  assign words_o = words_q[read_q[1:0]];
  assign clean_o = !frame_o && !dirty && !passed_over_q;
endmodule
