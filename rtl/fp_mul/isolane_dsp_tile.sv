// One DSP block: a product, registered, with optional registers on the inputs.
module isolane_dsp_tile #(
    parameter int XBits = 18,
    parameter int YBits = 18,
    parameter bit InputStage = 1'b1,
    parameter bit Signed = 1'b0
) (
    input  logic                   clk_i,
    input  logic [XBits-1:0]       x_i,
    input  logic [YBits-1:0]       y_i,
    output logic [XBits+YBits-1:0] product_o
);
  logic [XBits-1:0] x;
  logic [YBits-1:0] y;

  if (InputStage) begin : g_registered
    always_ff @(posedge clk_i) begin
      x <= x_i;
      y <= y_i;
    end
  end else begin : g_direct
    assign x = x_i;
    assign y = y_i;
  end

  always_ff @(posedge clk_i) product_o <= {{YBits{Signed && x[XBits-1]}}, x} * {{XBits{Signed && y[YBits-1]}}, y};
endmodule
