// Half of a conditional swap: makes an addition yield a (swap_i low) or b (swap_i high).
// Both operands are read and the sum is written whatever the bit is; only the operand masks differ.
module isolane_ladder_select
  import isolane_fp_pkg::*;
(
    input  logic         select_i,
    input  logic         swap_i,
    input  alu_control_t control_i,
    output alu_control_t control_o
);
  always_comb begin
    control_o = control_i;
    if (select_i) begin
      {control_o.re.clear_a, control_o.im.clear_a} = {2{swap_i}};
      {control_o.re.clear_b, control_o.im.clear_b} = {2{!swap_i}};
    end
  end
endmodule
