// What the adder's sums modulo 2^width mean for this prime. With a and b below 32p, a + b does not wrap; nor does
// a - b + kp with b at most kp, and it is the adder's a + ~b + 1 + kp. The correction takes x below 2p to x mod p.
module ranges_proof
  import isolane_engine_pkg::*;
#(
    localparam int Width = Shape.width
) (
    input logic [Width-1:0] a_i, b_i, x_i,
    input logic [1:0]       offset_i
);
  typedef logic [Width-1:0] element_t;
  localparam element_t P = element_t'(Shape.modulus);

  element_t kp, negated, less, restored;

  assign kp       = P << 1 << offset_i;
  assign negated  = ~b_i + 1'b1 + kp;
  assign less     = x_i + -P;
  assign restored = less[Width-1] ? less + P : less;

  always_comb begin
    assert (Shape.modulus << 6 >> Width == 0);
    if (a_i < P << 5 && b_i < P << 5) assert (a_i + b_i >= a_i && a_i + b_i < P << 6);
    if (b_i <= kp) assert (negated == kp - b_i && negated <= kp);
    if (x_i < P << 1) assert (restored < P && restored == (x_i < P ? x_i : x_i - P));
    cover (x_i < P << 1 && less[Width-1] && b_i == kp);
  end
endmodule
