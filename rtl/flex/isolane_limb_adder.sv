// One half of the F_p^2 adder, a limb at a time, and the test of its operand a for a multiple of p.
module isolane_limb_adder
  import isolane_fp_pkg::*;
  import isolane_limb_pkg::*;
(
    input  logic          clk_i,
    input  logic          step_i,
    input  logic          first_i,
    input  half_control_t control_i,
    input  logic          offset_on_i,
    input  logic          carry_i,  // into the first limb, beside that of a subtraction
    input  limb_t         a_i,
    input  limb_t         b_i,
    input  limb_t         offset_i,
    input  limb_t         multiples_i[3],  // of p, 2p and 3p
    output limb_t         sum_o,           // combinational
    output logic          zero_o           // from the clock after the last limb
);
  limb_t      a, b;
  logic [1:0] carry_q, carry_out;
  logic [3:0] equal_q;

  assign a = control_i.clear_a ? '0 : a_i;
  assign b = control_i.clear_b ? '0 : b_i ^ {LimbBits{control_i.subtract}};
  assign {carry_out, sum_o} = {2'b0, a} + {2'b0, b} + {2'b0, offset_on_i ? offset_i : limb_t'(0)}
                            + (LimbBits + 2)'(first_i ? 2'(control_i.subtract || carry_i) : carry_q);
  assign zero_o = equal_q != 0;

  always_ff @(posedge clk_i) begin
    if (step_i) begin
      carry_q <= carry_out;
      equal_q <= {a_i == multiples_i[2], a_i == multiples_i[1], a_i == multiples_i[0], a_i == 0}
               & (equal_q | {4{first_i}});
    end
  end
endmodule
