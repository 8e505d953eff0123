// Four lamps, active high: 0 out of reset, 1 a heartbeat, 2 link traffic, 3 a request in progress.
// Lamps 2 and 3 stay lit for 2^(BeatBits - 4) clocks or more, since a verification is too short to see.
module isolane_status_leds #(
    parameter int BeatBits = 26
) (
    input  logic       clk_i,
    input  logic       rst_i,
    input  logic       traffic_i,
    input  logic       busy_i,
    output logic [3:0] led_o
);
  logic [BeatBits-1:0] beat_q;
  logic [1:0] seen_q, shown_q;
  logic running_q, tick_q;

  always_ff @(posedge clk_i) begin
    running_q <= 1'b1;
    beat_q    <= beat_q + 1'b1;
    tick_q    <= &beat_q[BeatBits-5:0];
    seen_q    <= {busy_i, traffic_i} | (tick_q ? '0 : seen_q);
    if (tick_q) shown_q <= seen_q;
    if (rst_i) {running_q, beat_q, tick_q, seen_q, shown_q} <= '0;
  end

  assign led_o = {seen_q | shown_q, beat_q[BeatBits-1], running_q};
endmodule
