// The flex adder on a whole limb. With c the carry from the limb below, the limb and the next carry make up
// a + b + offset + c, where b is inverted to subtract; so the limbs of any length add up. The zero test is exact.
module limb_adder_proof
  import isolane_fp_pkg::*;
  import isolane_limb_pkg::*;
(
    input logic          clk_i, step_i, first_i, offset_on_i, carry_i,
    input half_control_t control_i,
    input limb_t         a_i, b_i, offset_i, multiples_i[3]
);
  typedef logic [LimbBits+1:0] wide_t;

  limb_t      sum_o;
  wide_t      a, b, exact;
  logic [1:0] carry_q;
  logic [3:0] matches_q;
  logic zero_o, started_q = 1'b0;

  isolane_limb_adder u_adder (.*);

  assign a = control_i.clear_a ? '0 : wide_t'(a_i);
  assign b = control_i.clear_b ? '0 : control_i.subtract ? wide_t'({LimbBits{1'b1}}) - wide_t'(b_i) : wide_t'(b_i);
  assign exact = a + b + (offset_on_i ? wide_t'(offset_i) : '0)
      + wide_t'(first_i ? 2'(control_i.subtract | carry_i) : carry_q);

  always_ff @(posedge clk_i) if (step_i) begin
    {started_q, carry_q} <= {started_q || first_i, exact[LimbBits+:2]};
    for (int k = 0; k < 4; k++)
      matches_q[k] <= (first_i || matches_q[k]) && a_i == (k == 0 ? '0 : multiples_i[(k+2)%3]);
  end

  always_comb begin
    if (started_q || first_i) assert (sum_o == limb_t'(exact));
    if (started_q)
      assert (carry_q != 3 && u_adder.carry_q == carry_q && u_adder.equal_q == matches_q && zero_o == |matches_q);
    cover (started_q && carry_q == 2 && zero_o);
  end
endmodule
