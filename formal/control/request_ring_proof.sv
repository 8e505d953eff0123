// A mailbox that says it is clean holds only zeros, but for a frame that is still arriving: after its use, and after a
// reset from any state. A frame that waits does not change.
module request_ring_proof (
    input logic       clk_i, rst_i, valid_i, end_i, read_i, release_i,
    input logic [7:0] data_i, read_addr_i,
    input isolane_mailbox_pkg::plain_t plain_i
);
  logic [31:0] held, held_q;
  logic [10:0] swept, written;
  logic [9:0]  watched_q, place;
  logic [2:0]  filled, released;
  logic live, ready_o, frame_o, clean_o, waits, waited_q, filling_q, mixed;
  isolane_mailbox_pkg::space_t space_o;

  first_reset u_start (.clk_i, .rst_i, .live_o(live));
  isolane_request_ring u_ring (.*, .words_o(), .read_data_o());

  // Counted from the slot that is being swept.
  assign {filled, released} = {u_ring.fill_q - u_ring.scrub_q, u_ring.read_q - u_ring.scrub_q};
  assign place   = watched_q - {u_ring.scrub_q[1:0], 8'd0};
  assign swept   = 11'(u_ring.scrub_word_q);
  assign written = {filled, 8'd0} + (filling_q ? 11'd256 : 11'(u_ring.bytes_q[10:2]));
  assign mixed   = plain_i.held && (valid_i || u_ring.bytes_q != 0);
  assign held    = u_ring.slots_q[watched_q];
  assign waits   = 3'(place[9:8]) >= released && 3'(place[9:8]) < filled;

  always_ff @(posedge clk_i) {watched_q, held_q, waited_q} <= {watched_q, held, waits && !rst_i};
  always_ff @(posedge clk_i) filling_q <= (filling_q || plain_i.put) && !plain_i.close && !rst_i;

  always_comb if (live) begin
    assume (!mixed && (plain_i.held || !(plain_i.put || plain_i.close || filling_q)));
    assume (plain_i.put ? space_o.free && !plain_i.close : !plain_i.close || filling_q);
    if (filling_q) assert (filled != 4);
    if (filling_q || u_ring.passed_over_q) assert (u_ring.bytes_q == 0);
    assert (filled <= 4 && released <= filled && u_ring.bytes_q <= 1024);
    assert ((released != 0 || swept == 0) && (filled != 4 || u_ring.bytes_q == 0));
    if (u_ring.write_q && !filling_q)
      assert (u_ring.bytes_q != 0 && u_ring.write_word_q == u_ring.bytes_q[9:2] - 1'b1 && u_ring.bytes_q[1:0] == 0);
    if (!u_ring.passed_over_q && (11'(place) < swept || 11'(place) >= written)) assert (held == 0);
    if (clean_o && u_ring.bytes_q == 0 && !filling_q) assert (held == 0);
    if (waited_q) assert (held == held_q);
    cover (u_ring.scrub_word_q == 2);
  end
endmodule
