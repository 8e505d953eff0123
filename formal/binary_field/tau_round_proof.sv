// From any state at the start of a round below the top, in exact integers: s = r - digit, 8 r1' = s0 - 2 s1 and
// 2 r0' = 2 r1' - s0, which say that s = tau^3 r'. r0 stays odd and neither part leaves its range, so the next round
// starts likewise.
module tau_round_proof
  import isolane_binary_pkg::*;
(
    input logic clk_i
);
  typedef logic signed [ReducedBits+5:0] exact_t;

  logic [2:0] age_q = '0;
  exact_t r0, r1, r0_q, r1_q, a0, a1;
  logic busy, negative;
  logic [1:0] place;

  isolane_tau_recoder u_recoder (
      .clk_i, .rst_i(1'b0), .start_i(1'b0), .r0_i('0), .r1_i('0), .busy_o(busy), .next_i(1'b0),
      .negative_o(negative), .place_o(place)
  );

  function automatic logic in_range(exact_t value);
    return value[$bits(value)-1:ReducedBits-1] inside {7'h00, 7'h7f};
  endfunction

  assign r0 = exact_t'(u_recoder.r0_q);
  assign r1 = exact_t'(u_recoder.r1_q);
  assign a0 = place == 2'd1 ? -3 : place == 2'd2 ? -1 : 1;
  assign a1 = exact_t'(place != 2'd0);

  always_ff @(posedge clk_i) begin
    age_q <= age_q + 1'b1;
    if (age_q < 3) {r0_q, r1_q} <= {r0, r1};
  end

  always_comb begin
    if (age_q == 0) assume (busy && u_recoder.phase_q == 0 && u_recoder.index_q < Digits - 1 && r0[0] && in_range(r0) && in_range(r1));
    if (age_q == 2) assert (r0 == r0_q - (negative ? -a0 : a0) && r1 == r1_q - (negative ? -a1 : a1));
    if (age_q == 4) begin
      assert (r1 <<< 3 == r0_q - (r1_q <<< 1) && r0 <<< 1 == (r1 <<< 1) - r0_q);
      assert (busy && u_recoder.phase_q == 0 && r0[0] && in_range(r0) && in_range(r1));
    end
    cover (age_q == 4 && negative && place == 2'd1);
  end
endmodule
