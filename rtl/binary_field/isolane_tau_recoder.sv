// Writes r0 + r1 tau, with tau^2 = tau - 2 and r0 odd, as Digits odd digits from -7 to 7 in base tau^3.
//
// The digits 1, 3, 5 and 7 stand for 1, tau - 3, tau - 1 and tau + 1. They come lowest first, four clocks each whatever
// their values, and are read back from the top.
module isolane_tau_recoder
  import isolane_binary_pkg::*;
(
    input  logic                          clk_i,
    input  logic                          rst_i,
    input  logic                          start_i,
    input  logic signed [ReducedBits-1:0] r0_i,
    input  logic signed [ReducedBits-1:0] r1_i,
    output logic                          busy_o,
    input  logic                          next_i,      // only while idle: goes on to the digit below
    output logic                          negative_o,  // the top digit, once busy_o has fallen
    output logic [1:0]                    place_o      // (|digit| - 1) / 2
);
  typedef logic signed [ReducedBits+1:0] part_t;
  typedef enum logic [1:0] {Choose, Subtract, DivideR1, DivideR0} phase_e;

  logic [Digits-1:0][2:0] digits_q;  // a stack
  logic [$clog2(Digits)-1:0] index_q;
  part_t  r0_q, r1_q;
  phase_e phase_q;
  logic signed [2:0] a0_q, a1_q, a0;
  logic [3:0] residue;
  logic [1:0] place;
  logic       is_top, negative;

  assign {negative_o, place_o} = digits_q[0];

  // tau is 6 modulo tau^4. Below the top, the digit is off by 8, which leaves an odd quotient.
  assign residue  = r0_q[3:0] + 4'd6 * r1_q[3:0];
  assign is_top   = index_q == $bits(index_q)'(Digits - 1);
  assign negative = residue[3] == is_top;
  assign place    = residue[2:1] ^ {2{negative}};
  assign a0       = place == 2'd1 ? -3'sd3 : place == 2'd2 ? -3'sd1 : 3'sd1;

  always_ff @(posedge clk_i) begin
    if (busy_o && phase_q == Choose) digits_q <= {digits_q[Digits-2:0], negative, place};
    else if (next_i) digits_q <= digits_q >> 3;
  end

  always_ff @(posedge clk_i) begin
    if (busy_o) begin
      phase_q <= phase_e'(phase_q + 2'd1);
      case (phase_q)
        Choose:   {a0_q, a1_q} <= {negative ? -a0 : a0, place == 2'd0 ? 3'sd0 : negative ? -3'sd1 : 3'sd1};
        Subtract: {r0_q, r1_q} <= {r0_q - part_t'(a0_q), r1_q - part_t'(a1_q)};
        DivideR1: r1_q <= (r0_q - (r1_q <<< 1)) >>> 3;
        DivideR0: {r0_q, index_q, busy_o} <= {r1_q - (r0_q >>> 1), index_q + 1'b1, !is_top};
      endcase
    end
    if (start_i) {busy_o, phase_q, index_q, r0_q, r1_q} <= {1'b1, Choose, $bits(index_q)'(0), part_t'(r0_i), part_t'(r1_i)};
    if (rst_i) busy_o <= 1'b0;
  end

  logic unused_residue;
  assign unused_residue = residue[0];
endmodule
