// The n-th word that the link takes is the n-th that was stored, and a queue that says it is clean holds only zeros:
// after its use, and after a reset from any state.
module response_queue_proof (
    input logic        clk_i, rst_i, push_valid_i, push_end_i, ready_i,
    input logic [31:0] push_data_i
);
  logic [31:0] data_o;
  logic [32:0] stored_q, held;
  logic [9:0]  watched_q, used, unswept, place;
  logic live, room_o, push_ready_o, valid_o, last_o, frame_o, clean_o;

  first_reset u_start (.clk_i, .rst_i, .live_o(live));
  isolane_response_queue u_queue (.*);

  always_ff @(posedge clk_i) begin
    watched_q <= watched_q;
    if (push_valid_i && push_ready_o && u_queue.write_q[8:0] == watched_q[8:0]) begin
      stored_q <= {push_end_i, push_end_i ? u_queue.crc : push_data_i};
    end
  end

  assign {used, unswept} = {u_queue.write_q - u_queue.scrub_q, u_queue.read_q - u_queue.scrub_q};
  assign {held, place}   = {u_queue.words_q[watched_q[8:0]], {1'b0, watched_q[8:0] - u_queue.scrub_q[8:0]}};

  always_comb if (live) begin
    assume (!push_valid_i || used < 511);  // the firmware waits for room_o
    assert (used <= 512 && unswept <= used && !(u_queue.store_q && used == 512));
    if (place >= used) assert (held == 0);
    if (clean_o) assert (held == 0 && !valid_o);
    if (place >= unswept && place < used) assert (held == stored_q);
    if (u_queue.store_q && place == used) assert (u_queue.pushed_q == stored_q);
    if (u_queue.fetched_valid_q)
      assert (unswept < used && !valid_o && (place != unswept || u_queue.fetched_q == stored_q));
    cover (push_valid_i && push_ready_o && u_queue.scrub_q == 3);
  end
endmodule
