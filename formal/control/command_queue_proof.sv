// The queue loses, repeats and reorders nothing: the n-th entry taken is the n-th pushed, for any n. At a depth of 8.
module command_queue_proof (
    input logic       clk_i, rst_i, push_i, take_i, follow_i,
    input logic [1:0] data_i
);
  logic live, ready, valid, empty, following_q;
  logic [1:0] head, followed_q;
  logic [3:0] held_q, ahead_q;

  first_reset u_start (.clk_i, .rst_i, .live_o(live));
  isolane_command_queue #(.Width(2), .Depth(8)) u_queue (
      .clk_i, .rst_i, .push_i, .data_i, .ready_o(ready), .valid_o(valid), .head_o(head), .take_i, .empty_o(empty)
  );

  always_ff @(posedge clk_i) begin
    held_q <= held_q + 4'(push_i) - 4'(take_i);
    if (take_i) {following_q, ahead_q} <= {following_q && ahead_q != 0, ahead_q - 4'd1};
    if (push_i && follow_i && !following_q) {following_q, followed_q, ahead_q} <= {1'b1, data_i, held_q - 4'(take_i)};
    if (rst_i) {following_q, held_q} <= '0;
  end

  always_comb if (live) begin
    assume ((ready || !push_i) && (valid || !take_i));
    assert (empty == (held_q == 0) && !(valid && empty));
    if (valid && following_q && ahead_q == 0) assert (head == followed_q);
    cover (!ready && held_q > 5 && following_q && ahead_q == 0 && take_i);
  end
endmodule
