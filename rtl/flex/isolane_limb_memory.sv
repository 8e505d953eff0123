// A few limbs in LUT memory, with a combinational read.
module isolane_limb_memory #(
    parameter int Bits    = isolane_limb_pkg::LimbBits,
    parameter int RowBits = isolane_limb_pkg::IndexBits
) (
    input  logic               clk_i,
    input  logic               write_i,
    input  logic [RowBits-1:0] write_row_i,
    input  logic [Bits-1:0]    data_i,
    input  logic [RowBits-1:0] row_i,
    output logic [Bits-1:0]    data_o
);
  (* ram_style = "distributed" *) logic [Bits-1:0] rows_q[2**RowBits];

  always_ff @(posedge clk_i) if (write_i) rows_q[write_row_i] <= data_i;

  assign data_o = rows_q[row_i];
endmodule
