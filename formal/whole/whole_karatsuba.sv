// One pass of Karatsuba's product with limbs of 3 bits, in every clock.
module whole_karatsuba
  import whole_pkg::*;
#(
    parameter int FreeBits = 4
) (
    input  logic        clk_i, rst_i,
    input  logic [31:0] case_i,
    output logic        next_o, checked_o, wrong_o
);
  localparam int XBits = 9, YBits = 21, Segments = 4, Clocks = isolane_engine_pkg::KaratsubaClocks;
  localparam int FreeInX = FreeBits < XBits ? FreeBits : XBits;

  logic [XBits-1:0] x_i;
  logic [YBits-1:0] y_i;
  logic [XBits+1:0] segment_o[Segments];
  logic [31:0]      expected;
  number_t          total;

  assign x_i = XBits'(spread(case_i, FreeInX, XBits));
  assign y_i = YBits'(spread(case_i >> FreeInX, 2 * FreeBits - FreeInX, YBits));

  isolane_karatsuba_product #(.YBits(YBits), .Limb(3)) u_product (.*);
  isolane_delay_line #(.Width(33), .Clocks(Clocks)) u_expected (
      .clk_i, .rst_i, .data_i({1'b1, 32'(x_i) * 32'(y_i)}), .data_o({checked_o, expected})
  );

  always_comb begin
    total = '0;
    for (int k = 0; k < Segments; k++) total += number_t'(segment_o[k]) << k * XBits;
  end

  assign {next_o, wrong_o} = {1'b1, checked_o && total != number_t'(expected)};
endmodule
