// The operations of F_4^m that are linear over F_2, and the choice between two elements. It has no registers.
module isolane_f4_linear
  import isolane_binary_pkg::*;
  import isolane_f4_pkg::*;
(
    input  logic [3:0] opcode_i,
    input  logic       take_b_i,  // for OpChoose
    input  element_t   a_i,
    input  element_t   b_i,
    output element_t   result_o
);
  function automatic half_t square(half_t value);
    wide_t spread = '0;
    for (int k = 0; k < FieldBits; k++) spread[2*k] = value[k];
    return half_t'(fold(fold(spread)));
  endfunction

  always_comb begin
    case (opcode_i)
      OpAdd:    result_o = a_i ^ b_i;
      OpAddU:   result_o = a_i ^ {b_i[0] ^ b_i[1], b_i[1]};
      OpSquare: result_o = {square(a_i[1]), square(a_i[0] ^ a_i[1])};
      OpConj:   result_o = {a_i[1], a_i[0] ^ a_i[1]};
      default:  result_o = take_b_i ? b_i : a_i;
    endcase
  end

`ifndef SYNTHESIS
  initial assert (2 * $clog2(ModulusTail + 1) <= FieldBits + 3) else $fatal(1, "two folds do not reduce a square");
`endif
endmodule
