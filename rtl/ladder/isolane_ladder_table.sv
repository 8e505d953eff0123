// A ROM with a row for each step of a ladder whose base is fixed. The scalar has no part in its address.
//
// The first step after start_i gets first_row_i. A row appears two clocks after its step and stays until the next.
module isolane_ladder_table #(
    parameter int Rows = 512,
    parameter int Bits = 64
) (
    input  logic                    clk_i,
    input  logic                    start_i,
    input  logic [$clog2(Rows)-1:0] first_row_i,
    input  logic                    step_i,
    output logic [Bits-1:0]         row_o
);
  logic [Bits-1:0]         rows[Rows];
  logic [$clog2(Rows)-1:0] index_q;

  initial $readmemh("isolane_ladder_table.hex", rows);

  always_ff @(posedge clk_i) begin
    if (start_i) index_q <= first_row_i - 1'b1;
    else if (step_i) index_q <= index_q + 1'b1;
    row_o <= rows[index_q];
  end
endmodule
