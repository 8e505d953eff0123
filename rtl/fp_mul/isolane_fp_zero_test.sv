// Whether a value below 4p is a multiple of p, two clocks later.
module isolane_fp_zero_test
  import isolane_fp_pkg::*;
#(
    parameter shape_t Shape = isolane_engine_pkg::Shape
) (
    input  logic                   clk_i,
    input  logic [Shape.width-1:0] value_i,
    output logic                   zero_o
);
  localparam int Multiples = 4;
  localparam int Chunk     = 32;
  localparam int Chunks    = ceil_div(Shape.width, Chunk);

  logic [Chunks*Chunk-1:0] value;
  logic [Multiples-1:0]    equal;

  assign value = (Chunks * Chunk)'(value_i);

  for (genvar m = 0; m < Multiples; m++) begin : g_multiple
    localparam logic [MaxWidth-1:0] Multiple = Shape.modulus * m;
    logic [Chunks-1:0] chunk_equal_q;

    always_ff @(posedge clk_i) begin
      for (int k = 0; k < Chunks; k++) chunk_equal_q[k] <= value[k*Chunk+:Chunk] == Multiple[k*Chunk+:Chunk];
    end

    assign equal[m] = &chunk_equal_q;
  end

  always_ff @(posedge clk_i) zero_o <= |equal;
endmodule
