// A lane's arithmetic by opcode, with the halves of each operand on ports of their own.
module alu_probe
  import isolane_engine_pkg::*;
#(
    localparam int Width = Shape.width
) (
    input  logic                       clk_i,
    input  logic                       rst_i,
    input  logic [$bits(opcode_e)-1:0] opcode_i,
    input  logic [1:0]                 offset_i,
    input  logic [Width-1:0]           a0_i, a1_i, b0_i, b1_i,
    output logic                       valid_o,
    output logic [Width-1:0]           re_o, im_o,
    output logic                       fault_o,
    output logic                       zero_o  // of a0_i
);
  isolane_fp_pkg::alu_control_t control;
  logic [Width-1:0]     a[2], b[2], result[2];

  assign {a[0], a[1], b[0], b[1]} = {a0_i, a1_i, b0_i, b1_i};
  assign {re_o, im_o}             = {result[0], result[1]};

  isolane_decoder u_decoder (.opcode_i, .control_o(control), .legal_o());

  isolane_fp2_alu u_alu (
      .clk_i, .rst_i, .valid_i(opcode_i != OpNop), .control_i(control), .offset_i, .a_i(a), .b_i(b),
      .held_a_o(), .valid_o, .result_o(result), .fault_o, .multiplying_o(), .adding_o()
  );

  isolane_fp_zero_test u_zero (.clk_i, .value_i(a0_i), .zero_o);
endmodule
