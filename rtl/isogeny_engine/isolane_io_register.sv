// One element of F_p on its way between the 32-bit bus and lane 0. Words move low word first.
module isolane_io_register #(
    parameter int Width = 64
) (
    input  logic             clk_i,
    input  logic             shift_i,
    input  logic [31:0]      word_i,
    output logic [31:0]      word_o,
    input  logic             capture_i,
    input  logic [Width-1:0] value_i,
    output logic [Width-1:0] value_o
);
  localparam int Bits = 32 * isolane_fp_pkg::ceil_div(Width, 32);

  logic [Bits-1:0] bits_q;

  always_ff @(posedge clk_i) begin
    if (capture_i) bits_q <= Bits'(value_i);
    else if (shift_i) bits_q <= {word_i, bits_q[Bits-1:32]};
  end

  assign word_o  = bits_q[31:0];
  assign value_o = bits_q[Width-1:0];
endmodule
