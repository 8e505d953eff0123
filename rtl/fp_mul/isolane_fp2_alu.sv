// The arithmetic of one lane: operand registers, the F_p^2 adder and the F_p^2 multiplier behind it.
//
// It takes one operation per clock. A sum leaves 1 + adder_stages clocks later. A product first borrows
// the adder for its operands (see isolane_fp2_mul), and so needs the inputs idle for adder_stages - 1 clocks
// after it. A fault is a product that comes too early, or two results in one clock.
module isolane_fp2_alu
  import isolane_fp_pkg::*;
#(
    parameter shape_t Shape = isolane_engine_pkg::Shape
) (
    input  logic                   clk_i,
    input  logic                   rst_i,
    input  logic                   valid_i,
    input  alu_control_t           control_i,
    input  logic [1:0]             offset_i,  // a subtraction adds 2^(offset_i + 1) * p
    input  logic [Shape.width-1:0] a_i[2],    // index 0 is the real half
    input  logic [Shape.width-1:0] b_i[2],
    output logic [Shape.width-1:0] held_a_o[2],  // the latest a, from the clock after it came
    output logic                   valid_o,
    output logic [Shape.width-1:0] result_o[2],
    output logic                   fault_o,
    output logic                   multiplying_o,
    output logic                   adding_o
);
  localparam int Width = Shape.width;

  logic [Width-1:0] a_q[2], b_q[2], sum[2], sum_q[2], product[2];
  logic [1:0]       product_kind;
  logic multiply, add, sum_valid_q, product_valid, overrun, operands_held;
  logic keep_addends_q;  // low while the adders only negate b1 and pass a1 on

  assign multiply = control_i.product != ProductNone;

  always_ff @(posedge clk_i) keep_addends_q <= !multiply || control_i.product == ProductSquare;

  for (genvar half = 0; half < 2; half++) begin : g_half
    half_control_t control;
    offset_e       offset;
    logic          carry_q;

    always_comb begin
      control = half == 0 ? control_i.re : control_i.im;
      if (multiply) control = '{clear_a: 1'b0, clear_b: 1'b0, subtract: half == 0};

      if (control.subtract) offset = offset_e'({1'b0, offset_i});
      else if (control_i.less_p && !multiply) offset = OffsetMinusP;
      else if (control_i.restore && !multiply && a_i[half][Width-1]) offset = OffsetP;
      else offset = OffsetNone;
    end

    always_ff @(posedge clk_i) begin
      carry_q     <= control.subtract;
      sum_q[half] <= sum[half];
      if (valid_i) begin
        a_q[half] <= control.clear_a ? '0 : a_i[half];
        b_q[half] <= control.clear_b ? '0
                   : (control_i.cross_b || multiply ? b_i[1-half] : b_i[half]) ^ {Width{control.subtract}};
      end
    end

    isolane_fp_add #(.Shape(Shape)) u_add (
        .clk_i,
        .next_offset_i(offset),
        .a_i          (half == 0 && !keep_addends_q ? '0 : a_q[half]),
        .b_i          (half == 1 && !keep_addends_q ? '0 : b_q[half]),
        .carry_i      (carry_q),
        .sum_o        (sum[half])
    );

    assign held_a_o[half] = a_q[half];
    assign result_o[half] = product_valid ? product[half] : sum_q[half];
  end

  isolane_delay_line #(.Width(3), .Clocks(Shape.adder_stages)) u_adder_control (
      .clk_i, .rst_i,
      .data_i({valid_i ? control_i.product : ProductNone, valid_i && control_i.add && !multiply}),
      .data_o({product_kind, add})
  );

  isolane_delay_line #(.Width(1), .Clocks(Shape.adder_stages - 1)) u_hold (
      .clk_i, .rst_i, .data_i(valid_i && multiply && Shape.adder_stages > 1), .data_o(operands_held)
  );

  isolane_fp2_mul #(.Shape(Shape)) u_mul (
      .clk_i, .rst_i,
      .product_i(product_e'(product_kind)),
      .a0_i(a_q[0]), .a1_or_sum_i(sum[1]), .b0_i(b_q[1]), .not_b1_i(b_q[0]), .difference_i(sum[0]),
      .busy_o(multiplying_o), .overrun_o(overrun), .valid_o(product_valid), .re_o(product[0]), .im_o(product[1])
  );

  always_ff @(posedge clk_i) begin
    sum_valid_q <= add && !rst_i;
    fault_o     <= !rst_i && (overrun || (valid_i && operands_held) || (sum_valid_q && product_valid));
  end

  assign valid_o  = sum_valid_q || product_valid;
  assign adding_o = add;
endmodule
