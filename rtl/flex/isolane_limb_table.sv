// One of the tables that follow from the modulus. Every reader has its own copy.
module isolane_limb_table
  import isolane_limb_pkg::*;
#(
    parameter table_e Kind = TableModulus
) (
    input  logic     clk_i,
    input  setting_t setting_i,
    input  index_t   row_i,
    output limb_t    limb_o  // combinational
);
  for (genvar part = 0; part < 3; part++) begin : g_part
    isolane_limb_memory #(.Bits(LimbBits / 3)) u_rows (
        .clk_i,
        .write_i(setting_i.write && setting_i.kind == Kind && setting_i.part == part),
        .write_row_i(setting_i.row), .data_i(setting_i.data),
        .row_i, .data_o(limb_o[part*LimbBits/3+:LimbBits/3])
    );
  end

`ifndef SYNTHESIS
  initial assert (LimbBits % 3 == 0) else $fatal(1, "a limb is not three equal parts: some of its bits cannot be set");
`endif
endmodule
