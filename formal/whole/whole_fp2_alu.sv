// A product, a square and a pair of a and b on the whole F_p^2 unit, back to back, against complex arithmetic.
module whole_fp2_alu
  import isolane_fp_pkg::*;
  import whole_pkg::*;
#(
    parameter int FreeBits = 2
) (
    input  logic        clk_i, rst_i,
    input  logic [31:0] case_i,
    output logic        next_o, checked_o, wrong_o
);
  localparam shape_t Shape = shape(3, 6, 11, 6, 2, 6);
  localparam int Width = Shape.width, RadixBits = 12, OperandBits = 9, P = 191;  // operands are below 4p

  logic [Width-1:0] a_i[2], b_i[2], result_o[2];
  logic [2:0]       beat_q, issued_q, returned_q;
  logic [1:0]       differs;
  logic             valid_o, fault_o;
  product_e         product;
  int               a[2], b[2], exact[2], exact_q[8][2];

  assign product = beat_q == 0 ? ProductMul : beat_q == 4 ? ProductSquare : beat_q == 6 ? ProductPair : ProductNone;

  isolane_fp2_alu #(Shape) u_alu (
      .*, .valid_i(product != ProductNone), .control_i('{product: product, default: '0}), .offset_i(2'd1),
      .held_a_o(), .multiplying_o(), .adding_o()
  );

  for (genvar half = 0; half < 2; half++) begin : g_half
    assign a[half] = int'(spread(case_i >> half * FreeBits, FreeBits, OperandBits));
    assign b[half] = product == ProductSquare ? a[half]
        : int'(spread(case_i >> (2 + half) * FreeBits, FreeBits, OperandBits));
    assign {a_i[half], b_i[half]} = {Width'(a[half]), Width'(b[half])};
    assign differs[half] = ((int'(result_o[half]) << RadixBits) - exact_q[returned_q][half]) % P != 0;
  end

  assign exact[0] = a[0] * b[0] - (product == ProductPair ? 0 : a[1] * b[1]);
  assign exact[1] = product == ProductPair ? a[1] * b[1] : a[0] * b[1] + a[1] * b[0];

  always_ff @(posedge clk_i) begin
    beat_q <= beat_q + 1'b1;
    if (product != ProductNone) begin
      exact_q[issued_q] <= exact;
      issued_q <= issued_q + 1'b1;
    end
    if (valid_o) returned_q <= returned_q + 1'b1;
    if (rst_i) {beat_q, issued_q, returned_q} <= '0;
  end

  assign {next_o, checked_o, wrong_o} = {beat_q == 7, valid_o, fault_o || (valid_o && differs != 0)};
endmodule
